declare global {
    interface JSON {
        rawJSON?(text: string): unknown;
    }
}
export declare const isNumber: (value: unknown) => value is number;
/** Which numbers keep their digits. `likely` spares a text that has none the slow parse. */
export interface Exactness {
    likely: RegExp;
    keeps(value: number, digits: string): boolean;
}
/** For custom apps, which expect plain numbers wherever one will do. */
export declare const largeIntegers: Exactness;
/** For the built-in page, on which 1.50 stays 1.50. */
export declare const allDigits: Exactness;
export declare function parse<T>(text: string, exactness: Exactness): T;
/** Half an emoji, left by a cut, is not valid JSON text; the rest of the answer still is. */
export declare const stringify: (value: unknown) => string;
