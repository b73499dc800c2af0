import { OpenWebGoggles } from "./index.ts";

Object.assign(globalThis, { OpenWebGoggles });
