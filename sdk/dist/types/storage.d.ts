type Area = "localStorage" | "sessionStorage";
export declare function recall<T>(area: Area, key: string): T | undefined;
export declare function remember(area: Area, key: string, value: unknown): void;
export declare function keysUnder(area: Area, prefix: string): string[];
/** crypto.randomUUID is missing on a page served over plain HTTP to another machine. */
export declare const newID: () => string;
export {};
