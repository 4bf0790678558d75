/** The metadata of a file's bytes in the object store. */
export interface StoredFile {
  sha256: string;
  sha1: string;
  md5: string;
  size: number;
  /** The first 10,000 bytes, for search and previews; null unless they are UTF-8 text. */
  text: string | null;
}

/** A template's rows in their stored form. */
export interface SerializedSeed {
  document: Uint8Array;
  /** The SHA-256 of `document`. */
  digest: string;
  /** By public table, without empty ones. */
  rowCounts: Record<string, number>;
  /** The SHA-256 of each file that the rows reference. */
  fileHashes: string[];
}
