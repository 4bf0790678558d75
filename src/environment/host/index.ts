import { CONFIGURED } from "../../catalogue/bindings.ts";
import { EmbeddedHost } from "./embedded-host.ts";
import { managedHost, type ObjectHost } from "./object-host.ts";

export const objectHost: ObjectHost = CONFIGURED.isEmbedded ? new EmbeddedHost(CONFIGURED.openFiles) : managedHost;
