import type { Comment, DriveFile, DriveFolder, DrivePermission, Person } from "../model.ts";
import { addMinutes, applyDefaults, type CommentInput, type Input, ServiceData } from "./service-data.ts";

const MINUTES_BETWEEN_REVISIONS = 3 * 24 * 60;

/** By default the acting user owns an item, and nobody else has access to it. */
export class DriveData extends ServiceData {
  readonly folders: DriveFolder[] = [];
  readonly files: DriveFile[] = [];
  readonly permissions: DrivePermission[] = [];
  readonly comments: Comment<DriveFile>[] = [];

  addAccount({ googleId, email, name }: Person): string {
    this.addRows("users", { id: googleId, email, display_name: name });
    return googleId;
  }

  addFolder(input: Input<DriveFolder, "name">): DriveFolder {
    const folder = this.addItem(input, { mime_type: "application/vnd.google-apps.folder" });
    this.folders.push(folder);
    return folder;
  }

  addFile(input: Input<DriveFile, "name" | "text">): DriveFile {
    const { text, isTrashed, previousTexts = [], modifiedAt = this.company.pickPastTime(2, 30) } = input;
    const item = this.addItem(input, { text, trashed: isTrashed, modified_time: modifiedAt });
    const file = { ...input, ...item, modifiedAt };
    this.files.push(file);
    for (const [index, text] of previousTexts.entries()) {
      const modified_time = addMinutes(modifiedAt, (index - previousTexts.length) * MINUTES_BETWEEN_REVISIONS);
      this.addRows("revisions", { file_id: file.id, id: index + 1, text, modified_time });
    }
    return file;
  }

  /** Adds an item of any type. `columns` are further columns of its row in `files`. */
  addItem(input: Input<DriveFolder, "name">, columns: Record<string, unknown>): DriveFolder {
    const { me, foundedAt } = this.company;
    const id = `1${Buffer.from(this.random.hex(48), "hex").toString("base64url")}`;
    const item = applyDefaults(input, { id, owner: me });
    this.addRows("files", {
      id: item.id,
      name: item.name,
      parent_id: item.parent?.id,
      owner_email: item.owner.email,
      created_time: foundedAt,
      ...columns,
    });
    return item;
  }

  addPermission(permission: DrivePermission): DrivePermission {
    const { file, grantee, role } = permission;
    this.permissions.push(permission);
    this.addRows("permissions", {
      file_id: file.id,
      role,
      ...(typeof grantee === "object" ? { email_address: grantee.email } : { type: grantee }),
      ...(grantee === "domain" && { domain: this.company.domain, allow_file_discovery: true }),
    });
    return permission;
  }

  addComment(input: CommentInput<DriveFile>): Comment<DriveFile> {
    const comment = this.createComment(`AAAB${this.random.hex(7)}`, input);
    const { id, target, author, text, time } = comment;
    this.comments.push(comment);
    this.addRows("comments", { id, file_id: target.id, author_email: author.email, content: text, created_time: time });
    return comment;
  }
}
