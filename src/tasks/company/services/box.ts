import type { BoxCollaboration, BoxFile, BoxFolder, Comment, Person } from "../model.ts";
import { addMinutes, applyDefaults, type CommentInput, type Input, ServiceData } from "./service-data.ts";

const MINUTES_BETWEEN_VERSIONS = 3 * 24 * 60;

/** The acting user owns every item. */
export class BoxData extends ServiceData {
  readonly folders: BoxFolder[] = [];
  readonly files: BoxFile[] = [];
  readonly collaborations: BoxCollaboration[] = [];
  readonly comments: Comment<BoxFile>[] = [];

  addAccount(person: Person): string {
    this.addRows("box_users", {
      id: person.boxId,
      name: person.name,
      login: person.email,
      job_title: person.title,
      timezone: person.timeZone,
      role: person === this.company.me ? "admin" : "user",
    });
    return person.boxId;
  }

  addFolder(input: Input<BoxFolder, "name">): BoxFolder {
    const folder = applyDefaults(input, { id: this.random.digits(12) });
    const { id, name, description, parent } = folder;
    const { me, foundedAt } = this.company;
    this.folders.push(folder);
    this.addRows("box_folders", {
      id,
      name,
      description,
      parent_id: parent?.id ?? "0",
      owned_by_id: me.boxId,
      created_at: foundedAt,
    });
    return folder;
  }

  addFile(input: Input<BoxFile, "name" | "parent">): BoxFile {
    const { me } = this.company;
    const modifiedAt = this.company.pickPastTime(2, 30);
    const file = applyDefaults(input, { id: this.random.digits(13), author: me, modifiedAt });
    const { id, name, description, tags } = file;
    const versions = [...(file.previousTexts ?? []), file.text].map((text, index, texts) => ({
      id: this.random.digits(13),
      file_id: id,
      version_number: index + 1,
      modified_by_id: file.author.boxId,
      created_at: addMinutes(file.modifiedAt, (index + 1 - texts.length) * MINUTES_BETWEEN_VERSIONS),
      content: text === undefined ? undefined : { text },
    }));
    this.files.push(file);
    this.addRows("box_files", {
      id,
      name,
      description,
      tags,
      parent_id: file.parent.id,
      owned_by_id: me.boxId,
      created_by_id: file.author.boxId,
      modified_by_id: file.author.boxId,
      created_at: versions[0]?.created_at,
      modified_at: file.modifiedAt,
    });
    this.addRows("box_file_versions", ...versions);
    return file;
  }

  addCollaboration(input: Omit<BoxCollaboration, "id">): BoxCollaboration {
    const collaboration = { id: this.random.digits(11), ...input };
    this.collaborations.push(collaboration);
    this.addRows("box_collaborations", {
      id: collaboration.id,
      item_type: "folder",
      item_id: input.folder.id,
      accessible_by_type: "user",
      accessible_by_id: input.person.boxId,
      role: input.role,
      created_by_id: this.company.me.boxId,
      created_at: this.company.foundedAt,
    });
    return collaboration;
  }

  addComment(input: CommentInput<BoxFile>): Comment<BoxFile> {
    const comment = this.createComment(this.random.digits(9), input);
    const { id, target, author, text, time } = comment;
    this.comments.push(comment);
    this.addRows("box_comments", {
      id,
      file_id: target.id,
      created_by_id: author.boxId,
      message: text,
      created_at: time,
    });
    return comment;
  }
}
