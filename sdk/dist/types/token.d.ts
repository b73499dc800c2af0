/** Takes the token, or a one-use code for it, out of the address bar. */
export declare function findToken(): Promise<string>;
