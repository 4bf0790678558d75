/** `docs/box.md` lists these. The last four are the replica's own, and the others are Box's. */
export const BOX_LIMITS = {
  nameCharacters: 255,
  descriptionCharacters: 256,
  tags: 100,
  hubTitleCharacters: 50,
  hubDescriptionCharacters: 1000,
  offset: 10_000,
  pageSize: 1000,
  searchPageSize: 200,
  messageCharacters: 10_000,
  folderDepth: 100,
  copiedItems: 10_000,
  searchTerms: 50,
} as const;
