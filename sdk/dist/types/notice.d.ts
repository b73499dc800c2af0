/** Shows one line over the app, or with "" takes it away. It needs nothing from the app's styles. */
export declare function notice(text: string): void;
