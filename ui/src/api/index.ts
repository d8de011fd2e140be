// Everything a screen needs from the backend.
export { skipToken } from "@tanstack/react-query";
export * from "./connection";
export * from "./errors";
export * from "./fileDrop";
export type * from "./generated";
export * from "./jobs";
export * from "./notices";
export { reloadPage } from "./page";
export * from "./queries";
export * from "./transport";
