// The `fields` parameter: the names that each resource has at Google, and those returned without the parameter.
import { CHANNEL_FIELDS } from "../common/channels.ts";
import { createGoogleError, locateParameter } from "../common/errors.ts";

const FILE = `appProperties,capabilities,clientEncryptionDetails,contentHints,contentRestrictions,
  copyRequiresWriterPermission,createdTime,description,downloadRestrictions,driveId,explicitlyTrashed,
  exportLinks,fileExtension,folderColorRgb,fullFileExtension,hasAugmentedPermissions,hasThumbnail,
  headRevisionId,iconLink,id,imageMediaMetadata,inheritedPermissionsDisabled,isAppAuthorized,kind,labelInfo,
  lastModifyingUser,linkShareMetadata,md5Checksum,mimeType,modifiedByMe,modifiedByMeTime,modifiedTime,name,
  originalFilename,ownedByMe,owners,parents,permissionIds,permissions,properties,quotaBytesUsed,resourceKey,
  sha1Checksum,sha256Checksum,shared,sharedWithMeTime,sharingUser,shortcutDetails,size,spaces,starred,
  teamDriveId,thumbnailLink,thumbnailVersion,trashed,trashedTime,trashingUser,version,videoMediaMetadata,
  viewedByMe,viewedByMeTime,viewersCanCopyContent,webContentLink,webViewLink,writersCanShare`;
const PERMISSION = `allowFileDiscovery,deleted,displayName,domain,emailAddress,expirationTime,id,inheritedPermissionsDisabled,
  kind,pendingOwner,permissionDetails,photoLink,role,teamDrivePermissionDetails,type,view`;
const REPLY = `action,assigneeEmailAddress,author,content,createdTime,deleted,htmlContent,id,kind,
  mentionedEmailAddresses,modifiedTime`;
const COMMENT = `anchor,assigneeEmailAddress,author,content,createdTime,deleted,htmlContent,id,kind,
  mentionedEmailAddresses,modifiedTime,quotedFileContent,replies,resolved`;
const REVISION = `exportLinks,id,keepForever,kind,lastModifyingUser,md5Checksum,mimeType,modifiedTime,originalFilename,
  publishAuto,published,publishedLink,publishedOutsideDomain,size`;
const ABOUT = `appInstalled,canCreateDrives,canCreateTeamDrives,driveThemes,exportFormats,folderColorPalette,
  importFormats,kind,maxImportSizes,maxUploadSize,storageQuota,teamDriveThemes,user`;

const DEFAULT_FILE = "kind,id,name,mimeType";
const DEFAULT_PERMISSION = "kind,id,type,role,allowFileDiscovery";
const DEFAULT_REVISION = "kind,id,mimeType,modifiedTime";
const CHANGE = "kind,type,changeType,time,removed,fileId";
const LIST = "kind,nextPageToken";

/** Drive requires `fields` for a kind whose `default` is null. */
const FIELDS_BY_KIND: Record<string, { known: string; default: string | null }> = {
  "drive#file": { known: FILE, default: DEFAULT_FILE },
  "drive#fileList": {
    known: `${LIST},incompleteSearch,files(${FILE})`,
    default: `${LIST},incompleteSearch,files(${DEFAULT_FILE})`,
  },
  "drive#permission": { known: PERMISSION, default: DEFAULT_PERMISSION },
  "drive#permissionList": {
    known: `${LIST},permissions(${PERMISSION})`,
    default: `${LIST},permissions(${DEFAULT_PERMISSION})`,
  },
  "drive#revision": { known: REVISION, default: DEFAULT_REVISION },
  "drive#revisionList": { known: `${LIST},revisions(${REVISION})`, default: `${LIST},revisions(${DEFAULT_REVISION})` },
  "drive#changeList": {
    known: `${LIST},newStartPageToken,changes(${CHANGE},drive,driveId,teamDrive,teamDriveId,file(${FILE}))`,
    default: `${LIST},newStartPageToken,changes(${CHANGE},file(${DEFAULT_FILE}))`,
  },
  "drive#comment": { known: COMMENT, default: null },
  "drive#commentList": { known: `${LIST},comments(${COMMENT})`, default: null },
  "drive#reply": { known: REPLY, default: null },
  "drive#replyList": { known: `${LIST},replies(${REPLY})`, default: null },
  "api#channel": { known: CHANNEL_FIELDS, default: CHANNEL_FIELDS },
  "drive#about": { known: ABOUT, default: null },
};

/** The `getFields` option of `createGoogleApi`. */
export function getFields(resource: object): { known?: string; default?: string } {
  const rules = FIELDS_BY_KIND[(resource as { kind: string }).kind];
  return {
    known: rules?.known,
    // Read only if the request has no `fields`.
    get default() {
      if (rules?.default !== null) return rules?.default;
      const message = "The 'fields' parameter is required for this method.";
      throw createGoogleError(400, "required", message, locateParameter("fields"));
    },
  };
}
