import type { JsonObject } from "../tables/index.ts";

export const DEFAULT_IMAGE_PATH = "/images/default.svg";
export const DEFAULT_IMAGE =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1H0z" fill="#4a7fb5"/></svg>';

/** It names no environment, so that responses are equal across environments. Executors route it to the replica. */
const DEFAULT_IMAGE_URL = `https://files.slack.com${DEFAULT_IMAGE_PATH}`;

/** Returns `image_SIZE` for each of `sizes`. Images are not resized, so all have the same `url`. */
export function buildImageFields(sizes: (number | string)[], url = DEFAULT_IMAGE_URL): JsonObject {
  return Object.fromEntries(sizes.map((size) => [`image_${size}`, url]));
}

export const BOT_ICONS = buildImageFields([36, 48, 72]);
