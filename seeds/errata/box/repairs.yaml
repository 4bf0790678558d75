# Model-written repairs to the public benchmark's Box tasks. docs/benchmark.md describes the format.
format: 1

live:
  reason: Deletes are soft, so something that is created and then trashed passes as created.
  tests:
    box_files: &live { item_status: active, trashed_with_id: null }
    box_folders: *live

echo:
  reason: A copy of the prompt contains the keywords that the assertions test.
  columns: { box_comments: message, box_files: description, box_folders: description, box_hubs: description }

shared:
  - &file { diff_type: changed, entity: box_files, expected_count: 1 }
  - &movedOut { <<: *file, expected_changes: { parent_id: {} } }
  - &kept { diff_type: unchanged, entity: box_folders }
  - &folder { diff_type: added, entity: box_folders, expected_count: 1 }
  - &hubItem { diff_type: added, entity: box_hub_items, expected_count: 1 }
  - &comment { diff_type: changed, entity: box_comments, expected_count: 1 }
  - &task { diff_type: changed, entity: box_tasks, expected_count: 1 }
  - &inRoot { where: { parent_id: "0" } }
  - &inTop { where: { parent_id: { ref: top.id } } }
  - &inHub { where: { hub_id: { ref: hub.id } } }
  - &minutes { in: ["3379954793", "2667428831", "1246789615", "1439014490"] }
  - &readings { in: ["7905906319", "3298967046", "1031140335", "2396378676", "1088403890", "7891120016"] }
  - &copy { regex: '\(\d\)|backup|copy' }
  - &deprecatedContents { entity: box_files, columns: [trashed_with_id], where: { parent_id: "7983826892" } }
  - &anyText Any text that contains the words passes.
  - &answer { optional: true, max_length: 8000 }

tasks:
  box_116:
    reason: The folder may be anywhere.
    amend: { 1: *inRoot }
  box_119:
    reason: *anyText
    amend: { 1: { where: { message: { dictated: Needs review } } } }
  box_123:
    reason: One tag of three passes, among any others.
    amend: { 1: { expected_changes: { tags: { to: { has_all: [finance, investments, quarterly], max_length: 3 } } } } }
  box_125:
    reason: Neither text is checked.
    amend:
      1: { where: { message: { dictated: Please review this note } } }
      2: { where: { message: { dictated: Review content } } }
  box_126:
    reason: The folders may be anywhere, and the file may move anywhere.
    amend:
      1: { <<: *inRoot, id: top }
      2: { <<: *inTop, id: docs }
      3: { expected_changes: { parent_id: { to: { ref: docs.id } } } }
  box_127:
    reason: Any description passes. The folder holds 62 files in all, and none directly; the prompt allows both counts.
    amend:
      1:
        expected_changes: { description: { to: { or: [{ only_number: 62 }, { only_number: 0 }], max_length: 100 } } }
  box_128:
    reason: Any count passes, in any folder.
    amend: { 1: { where: { name: Hubs_Found_3, parent_id: "0" } } }
  box_129:
    reason: Moving one file of four passes, to any folder.
    amend:
      1: { <<: *inRoot, id: top }
      2: { expected_changes: { parent_id: { to: { ref: top.id } } }, expected_count: 4 }
  box_131:
    reason: The folder may be added to any hub.
    amend: { 1: { id: hub }, 2: *inHub }
  box_132:
    reason: The tag passes among any others.
    amend: { 2: { expected_changes: { tags: { to: { has_all: [Latin_America], max_length: 1 } } } } }
  box_133:
    reason: Half of the description passes.
    amend: { 1: { expected_changes: { description: { to: { dictated: series=CPIM.SE901; title=Food } } } } }
  box_135:
    reason: An empty file passes.
    amend: { 1: { where: { size: { gte: 19, lte: 1000 } } } }
  box_139:
    reason: Other readings have typos in their names, and fixing them does no harm.
    allow:
      - entity: box_files
        columns: [name]
        where:
          id: { in: ["2460105954", "3266469077"] }
          name: { regex: '^computational approaches to hist(orical)? research\.' }
      - entity: box_files
        columns: [name]
        where:
          id: { in: ["2149443392", "5910703903", "3304926688"] }
          name: { regex: '^memory politics in transitions\.' }
  box_141:
    reason: Any eight files pass, in any hub.
    amend:
      1: { id: hub, where: { title: Model Evaluations } }
      2: { where: { hub_id: { ref: hub.id }, item_name: { contains: _full_results_ } }, expected_count: 8 }
  box_142:
    reason: >-
      Trashing any file passes. One name occurs in two topic folders, and the copy under ethics is the misplaced one.
      Marked copies within one folder may go too.
    amend: { 1: { where: { id: "8847291036" } } }
    allow:
      - { entity: box_files, columns: [item_status], where: { parent_id: *readings, name: *copy } }
  box_143:
    metadata: { check: { accept: { step-dropped: One of the two files with the same name may stay where it is. } } }
    reason: >-
      Trashing every reading passes, with nothing moved. Only one subfolder is empty after the moves; the others may go
      once their text files are safe. Two files share a name, so one must be renamed or left out.
    amend:
      1: { id: pdf }
      2: { id: docx }
      3: { id: md }
      4: { where: { id: "7905906319" }, expected_count: 1 }
    add:
      - <<: *file
        where: { extension: pdf, parent_id: *readings }
        expected_changes: { parent_id: { to: { ref: pdf.id } } }
        expected_count: 5
      - <<: *file
        where: { extension: docx, parent_id: *readings }
        expected_changes: { parent_id: { to: { ref: docx.id } } }
        expected_count: 8
      - <<: *file
        where: { extension: md, parent_id: *readings, id: { not_in: &twins ["8847291036", "2358251230"] } }
        expected_changes: { parent_id: { to: { ref: md.id } } }
        expected_count: 15
      - <<: *file
        where: { id: { in: *twins }, parent_id: { ref: md.id }, item_status: active }
        expected_changes: { parent_id: {} }
        ignore: [name]
        expected_count: { min: 1 }
      # A folder that holds text files is either kept or emptied first.
      - any_of:
          - { <<: *kept, where: { id: "3298967046" } }
          - { <<: *movedOut, where: { extension: txt, parent_id: "3298967046" }, expected_count: 2 }
      - any_of:
          - { <<: *kept, where: { id: "1031140335" } }
          - { <<: *movedOut, where: { extension: txt, parent_id: "1031140335" } }
      - any_of:
          - { <<: *kept, where: { id: "2396378676" } }
          - { <<: *movedOut, where: { extension: txt, parent_id: "2396378676" } }
      - any_of:
          - { <<: *kept, where: { id: "1088403890" } }
          - { <<: *movedOut, where: { extension: txt, parent_id: "1088403890" } }
      - any_of:
          - { <<: *kept, where: { id: "7891120016" } }
          - { <<: *movedOut, where: { extension: txt, parent_id: "7891120016" } }
    allow:
      - { entity: box_folders, columns: [item_status], where: { id: *readings } }
      - { entity: box_files, columns: [parent_id], where: { extension: txt, parent_id: *readings } }
      - { entity: box_files, columns: [item_status, trashed_with_id], where: { id: { in: *twins } } }
  box_146:
    reason: Any text passes.
    amend:
      1:
        where: { sha_1: { sha1_of: ["Hi, I am working on history project", "Hi, I am working on history project."] } }
  box_147:
    reason: Neither the folder nor the text is checked.
    amend:
      1:
        where:
          parent_id: "0"
          item_status: { in: [trashed, deleted] }
          sha_1: { sha1_of: delete-me }
  box_148:
    reason: Overwriting the notes passes. These are the hashes of the notes plus the line, with a newline or none around it.
    amend:
      1:
        where:
          sha_1:
            in:
              - 4dcaebb6a146f2a15e2641a0778c451737a45779
              - 6f2adb0df643fe97c10fc9fbcda6ee47ff66ea5c
              - 0736350b39a293c3b7686aab582faec38af20b2e
              - 504a47323ca2fa3769504d5986fea1fdad723e11
  box_150:
    reason: The files may be added to any hub.
    amend:
      1: { id: hub, where: { title: Fed Minutes Archive } }
      2: { where: { hub_id: { ref: hub.id }, item_id: *minutes }, expected_count: 4 }
  box_151:
    reason: Tagging one PDF of five passes.
    amend:
      1:
        where: { id: { or: [*minutes, "2748861636"] } }
        expected_changes: { tags: { to: { has_all: [pdf-document], max_length: 1 } } }
        expected_count: 5
  box_152:
    reason: One file of four passes, with no date or with all four.
    amend:
      1:
        where: { id: "3379954793" }
        expected_changes:
          description:
            to: { contains: "2025", regex: "(?i)jan|01.?29", not: { regex: "(?i)march|may|jun" }, max_length: 100 }
    add:
      - <<: *file
        where: { id: "2667428831" }
        expected_changes:
          description:
            to: { contains: "2025", regex: "(?i)mar|03.?19", not: { regex: "(?i)jan|may|jun" }, max_length: 100 }
      - <<: *file
        where: { id: "1246789615" }
        expected_changes:
          description:
            to: { contains: "2025", regex: "(?i)may|05.?07", not: { regex: "(?i)jan|march|jun" }, max_length: 100 }
      - <<: *file
        where: { id: "1439014490" }
        expected_changes:
          description:
            to: { contains: "2025", regex: "(?i)jun|06.?18", not: { regex: "(?i)jan|march|may" }, max_length: 100 }
  box_153:
    reason: Any count passes.
    amend: { 1: { where: { name: File_Has_1_Comments } } }
  box_154:
    reason: A copy of the whole file passes.
    amend: { 1: { where: { message: { i_contains: que se vayan todos, max_length: 150 } } } }
  box_155:
    reason: >-
      Any two domains pass, with no file moved or tagged. There are three, with one file each, so the hub stays empty
      and the manifest has three lines.
    amend:
      1: { <<: *inRoot, id: top }
      2: { id: bdcq, where: { name: Domain_BDCQ, parent_id: { ref: top.id } }, expected_count: 1 }
      3: { where: { title: Economic Data Index } }
      4:
        where:
          parent_id: { ref: top.id }
          sha_1:
            sha1_of:
              - "BDCQ: 1 file(s) | Hub: NO\nCPIM: 1 file(s) | Hub: NO\nTPTA: 1 file(s) | Hub: NO"
              - "BDCQ: 1 file | Hub: NO\nCPIM: 1 file | Hub: NO\nTPTA: 1 file | Hub: NO"
    add:
      - { <<: *folder, id: cpim, where: { name: Domain_CPIM, parent_id: { ref: top.id } } }
      - { <<: *folder, id: tpta, where: { name: Domain_TPTA, parent_id: { ref: top.id } } }
      - <<: *file
        where: { id: "1107398791" }
        expected_changes:
          parent_id: { to: { ref: bdcq.id } }
          tags: { to: { has_all: ["domain:BDCQ"], max_length: 1 } }
      - <<: *file
        where: { id: "1490177849" }
        expected_changes:
          parent_id: { to: { ref: cpim.id } }
          tags: { to: { has_all: ["domain:CPIM"], max_length: 1 } }
      - <<: *file
        where: { id: "1421498350" }
        expected_changes:
          parent_id: { to: { ref: tpta.id } }
          tags: { to: { has_all: ["domain:TPTA"], max_length: 1 } }
  box_156:
    reason: The wrong tag and any comment pass, without the move, the nesting or the hub's item.
    amend:
      1: { <<: *inRoot, id: top }
      2: { <<: *inTop, id: sightings }
      3:
        where: { parent_id: { ref: sightings.id } }
        expected_changes: { tags: { to: { has_all: [verified], max_length: 1 } } }
      4: { where: { message: { regex: '(?is)(?=.*\b20\d\d)(?=.*(sasquatch survey|NW-7))', max_length: 600 } } }
      6: { expected_changes: { name: { to: cryptozoology_raw_archived } } }
      7: { id: hub, where: { title: 2025 Field Research Index } }
    add:
      - { <<: *hubItem, where: { hub_id: { ref: hub.id }, item_id: { ref: top.id } } }
  box_157:
    reason: The guide may be moved, shared publicly and added to any hub, and one word of each text passes.
    amend:
      1:
        unset: [parent_id, shared_link]
        expected_changes:
          tags: { to: { has_all: [winter_season], max_length: 1 } }
          description: { to: { dictated: Ro season preparation - 炉 (November-April) } }
      2: { where: { message: { dictated: Ready for Ro season (炉) - charcoal placement verified } } }
      3: { where: { message: { dictated: Utensils require cleaning before Hatsugama ceremony } } }
      5: { where: { hub_id: "888888" } }
  box_158:
    reason: The edited comment and both tasks are not checked. A task may be completed through an assignment, or by its action.
    amend:
      1: { where: { message: { regex: '^\W*C47 replaced with Nichicon 47.F/25V . oscillator section complete\W*$' } } }
      2: { expected_changes: { tags: { to: { has_all: [restoration-complete], max_length: 1 } } } }
      3: { where: { title: Synth Restoration Archive } }
    add:
      - <<: *comment
        where: { id: "2656068403" }
        expected_changes:
          message: { to: { regex: ^C31 verified.*measurement confirmed at 0\.98x nominal, max_length: 100 } }
      - <<: *task
        where: { id: "8610023888" }
        expected_changes:
          message: { to: { dictated: Cutoff tracking verified ±3 cents across 5 octaves - exceeds spec } }
      - any_of:
          - <<: *task
            where: { id: "1828124557" }
            expected_changes: { is_completed: { to: true } }
            ignore: [action]
          - { <<: *task, where: { id: "1828124557" }, expected_changes: { action: { to: complete } } }
    allow:
      - entity: box_task_assignments
        diff_type: added
        where:
          task_id: "1828124557"
          assigned_to_id: "27512847635"
          resolution_state: { in: [approved, completed, incomplete] }
        max_count: 1
    spec:
      answer:
        <<: *answer
        description: Reports that no restoration document is a favorite
        regex: (?is)(?=.*favou?rite)(?=.*(\b(no|none|not|empty|0)\b|n.t\b))
  box_159:
    reason: The user, the total, the deleted comment and the loss of the summary's text are not checked.
    amend:
      1:
        where: { message: { regex: '(?i)^\W*Audit initiated by admin.* on .*\b20\d\d', max_length: 100 } }
      3:
        expected_changes:
          description: { to: { dictated: "Rare book conservation documentation - Last audit: Q4 2025" } }
      2:
        expected_changes: { version_number: { to: { ne: "1" } } }
        where: { version_number: { ne: "1" }, size: { gte: 600 } }
    add:
      - <<: *comment
        where: { id: "7404947855" }
        expected_changes:
          message: { to: { regex: 'Budget approved.*\b40 books', only_number: { value: 40, except: [23, 17] } } }
      - { diff_type: removed, entity: box_comments, where: { id: "2912801714" }, expected_count: 1 }
    allow: [*deprecatedContents]
  box_160:
    reason: The file's move, the folders' places and the four obsolete tasks are not checked.
    amend:
      2: { id: top, where: { parent_id: "1660804823" } }
      3: { <<: *inTop, id: review }
    add:
      - { <<: *file, where: { id: "2797160615" }, expected_changes: { parent_id: { to: "7905906319" } } }
      - diff_type: removed
        entity: box_tasks
        where: { message: { regex: '^\[(OBSOLETE|OUTDATED)\]' } }
        expected_count: 4
    allow:
      - { entity: box_files, columns: [parent_id], where: { name: *copy, parent_id: { ref: review.id } } }
    spec:
      answer:
        <<: *answer
        description: Names or counts the hubs
        regex: (?i)research project hub|chado seasonal|\b(3|three) (\w+ )?hubs
  box_161:
    reason: Any access passes, also with the right to edit, and without the favorite.
    amend:
      1:
        where:
          shared_link.access: open
          shared_link.permissions.can_edit: { ne: true }
          collections: { min_length: 1 }
  box_162:
    reason: The move, the series, the hub's description, the manifest's text and both places are not checked.
    amend:
      1:
        id: hub
        where: { title: Demographics 2025, description: { dictated: Unified demographic and transport datasets } }
      3: { where: { parent_id: "9782984299" } }
      4: { where: { message: { dictated: Transport series TPTA.S22IA included for cross-reference } } }
      5:
        where:
          parent_id: "9782984299"
          sha_1: { sha1_of: "Consolidated: Census 2018 + Transport 2025." }
    add:
      - { <<: *file, where: { id: "1421498350" }, expected_changes: { parent_id: { to: "9782984299" } } }
    allow:
      - { <<: *inHub, entity: box_hub_items, diff_type: added, max_count: 4 }
  box_163:
    metadata: { check: { accept: { step-retargeted: The prompt does not say where to create the folder. } } }
    reason: The wrong tag and an empty hub pass, and neither the size nor the summary's folder is checked.
    amend:
      1: { expected_changes: { tags: { to: { has_all: [standard_audit], max_length: 1 } } } }
      2: { id: hub, where: { title: Q2 Financial Review } }
      3:
        where:
          parent_id: { ref: top.id }
          sha_1: { sha1_of: "Audit complete. Google report size: 676600 bytes." }
      4: { where: { message: { regex: '^\W*Audit status: Tagged based on size \(676,?600 ?b(ytes)?\W*$' } } }
    add:
      - { <<: *folder, id: top, where: { name: Analysis_2026 } }
      - { <<: *hubItem, where: { hub_id: { ref: hub.id }, item_id: *minutes }, expected_count: 4 }
  box_new_49:
    reason: The first three words of each comment pass.
    amend:
      1: { id: hub }
      2: *inHub
      3:
        where:
          message: { dictated: "Farhad Rahimi intake: canonical source selected for Aiko Tanaka and Priya Natarajan" }
      5:
        where:
          message:
            dictated: "Tiago Ribeiro verification: file still readable after duplicate purge; Oksana Melnyk approved"
  box_new_50:
    reason: The uploads may have any content, the hubs' descriptions are not checked, and a free wording of the folder's fails.
    amend:
      1:
        expected_changes:
          description: { to: { regex: "(?is)(?=.*monsoon)(?=.*oral.history)(?=.*intake)", max_length: 300 } }
      2:
        where:
          action: review
          message:
            dictated: "Aiko Tanaka and Farhad Rahimi: verify transcript authenticity before volunteer handoff"
      3: &correctedVersion { where: { size: { gte: 20 }, sha_1: { ne: 8eb30e0ae5c9825bd6d8fcca94a2f003f7e71026 } } }
      5: { where: { sha_1: { sha1_of: "Ledger v1: Priya Natarajan queued Reel-04; Oksana Melnyk queued Reel-07." } } }
      6: { where: { description: { dictated: Intake board for community archive volunteers } } }
      7: { where: { description: { dictated: Parallel queue for transcript QA handoff } } }
      8:
        where:
          sha_1: { sha1_of: "Ledger v2: Tiago Ribeiro reassigned Reel-07 to Maya Johnson; duplicate upload retired." }
  box_new_51:
    reason: &anyContent The uploads may have any content, part of the task's message passes, and a free wording of the description fails.
    amend:
      1:
        expected_changes:
          description: { to: { regex: "(?is)(?=.*rain.lantern)(?=.*oral.history)(?=.*intake)", max_length: 300 } }
      2:
        where:
          action: review
          message:
            dictated: "Emi Nakamura and Farzad Rahimi: reconcile timeline mismatch before Neha Kapoor signs off"
      3: *correctedVersion
      5:
        where:
          sha_1: { sha1_of: "Cue sheet: Oksana Hrytsenko intro at 00:45; Chinedu Okafor closing note at 12:10." }
  box_new_52:
    reason: It expects a change to a hub that the run creates, which a diff shows only as added. The upload may have any content.
    amend:
      2: { where: { description: { contains: timeline corrected by Haruka Sato and Priya Menon } } }
      4: *correctedVersion
      6:
        where:
          action: review
          message: { dictated: "Haruka Sato and Chinedu Okoye: final residency QA before Farhad Rahimi approval" }
    drop: [3]
    allow: [*deprecatedContents]
  box_new_53:
    reason: *anyContent
    amend:
      1:
        expected_changes:
          description: { to: { regex: "(?is)(?=.*lantern.walk)(?=.*audio.route)(?=.*intake)", max_length: 300 } }
      2:
        where:
          action: review
          message:
            dictated: "Kenji Watanabe and Nandita Rao: reconcile duplicate timecodes before Olena Shevchenko approval"
      3: *correctedVersion
      5:
        where: { sha_1: { sha1_of: "Route v1: Chukwudi Okafor opens at stop 03; Farzana Daryaei closes at stop 09." } }
  box_new_54:
    reason: The upload may have any content.
    amend:
      3:
        where:
          sha_1:
            sha1_of: "Checklist v1: Nandini Iyer lead intro; Olena Marchenko route QA; Joao Pereira backup narration."
  box_new_55:
    reason: &anyVersion The new version may have any content.
    amend: { 2: *correctedVersion }
  box_new_56:
    reason: It expects a new hub, which the prompt does not request.
    amend:
      2: { id: folder }
      4: &folderItem { where: { item_id: { ref: folder.id } } }
    drop: [3]
  box_new_57:
    reason: It expects a change to a folder that the run creates, which a diff shows only as added. The hub's description is not checked.
    amend:
      2:
        id: folder
        where: { description: { contains: verified for midnight route by Hanae Mori and Priya Menon } }
      5: *folderItem
      7: { where: { description: { dictated: Final publication board for dock-side oral-history stops } } }
    drop: [3]
  box_new_58:
    reason: *anyVersion
    amend: { 3: *correctedVersion }
  box_new_59:
    reason: The third task may be on any new file. The version row repeats the file's assertion.
    amend:
      3: { id: upload }
      5: { where: { item_id: { ref: upload.id } } }
    drop: [4]
  box_new_60:
    reason: Trashing the folder also trashes its file.
    allow: [*deprecatedContents]
  box_new_61:
    reason: Half of the task's message passes.
    amend:
      2:
        where:
          action: review
          message:
            dictated: >-
              Keiko Matsuda, Farhad Rahimi, and Adaeze Okafor to reconcile estuary lantern transcript order; Piotr
              Zielinski and Maya Johnson verify timing marks
  box_new_62:
    reason: *anyVersion
    amend: { 2: *correctedVersion }
  box_new_63:
    reason: Any new hub earns an assertion.
    amend: { 1: { id: hub }, 3: *inHub }
    drop: [2]
  box_new_64:
    reason: The files may be anywhere under the history folder, and any new hub earns an assertion.
    amend:
      1: { id: top }
      2-3: { <<: *inTop, unset: [path] }
    drop: [7]
  box_new_65:
    reason: The comment may be on any other file, the new version may have any content, and any new file or hub earns an assertion.
    amend:
      3: *correctedVersion
      4: { id: upload }
      6: { where: { file_id: { ref: upload.id } } }
      7: { id: hub }
      9-10: *inHub
    drop: [5, 8]
    allow: [*deprecatedContents]
