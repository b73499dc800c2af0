/** What openwebgoggles-sdk.js defines, for apps that load it with a script tag. */
declare const OpenWebGoggles: typeof import("./index.ts").OpenWebGoggles;
