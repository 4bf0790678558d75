# Model-written reference solutions and near misses for the repaired Box tasks. docs/benchmark.md describes the format.
format: 1

shared:
  - &root { id: "0" }
  - &investments { id: "5610825569" }
  - &history { id: "1660804823" }
  - &readings { id: "2113564020" }
  - &census { id: "9782984299" }
  - &newFolder { id: "{{folder}}" }
  - &notesFile { type: file, id: "5696874158" }
  - &earningsFile { type: file, id: "2748861636" }
  - &transportFile { type: file, id: "1421498350" }
  - &uploadedFile { type: file, id: "{{file}}" }
  - &getUser { path: /2.0/users/me }
  - &search { path: /2.0/search }
  - &searchMinutes { <<: *search, query: { query: fomc } }
  - &listHistory { path: /2.0/folders/1660804823/items }
  - &listMacro { path: /2.0/folders/1973339758/items, query: { fields: "name,size" } }
  - &listFavorites { path: /2.0/collections, save: { favorites: entries.0.id } }
  - &readNotes { path: /2.0/files/5696874158/content, save: { notes: . } }
  - &createFolder { method: POST, path: /2.0/folders, save: { folder: id } }
  - &createTopFolder { <<: *createFolder, save: { top: id } }
  - &comment { method: POST, path: /2.0/comments }
  - &createTask { method: POST, path: /2.0/tasks }
  - &upload { method: POST, path: /2.0/files/content, save: { file: entries.0.id } }
  - &content { name: file, filename: upload.txt }
  - &move { method: PUT, json: { parent: *newFolder } }
  - &trashFolder { method: DELETE, query: { recursive: true } }
  - &editHistory { method: PUT, path: /2.0/folders/1660804823 }
  - &editNotes { method: PUT, path: /2.0/files/5696874158 }
  - &trashMisfiledNotes { method: DELETE, path: /2.0/files/9979104500 }
  - &trashDraft { method: DELETE, path: /2.0/files/1018029878 }
  - &trashDeprecated { <<: *trashFolder, path: /2.0/folders/7983826892 }
  - &hubs { headers: { box-version: "2025.0" } }
  - &listHubs { <<: *hubs, path: /2.0/hubs }
  - &createHub { <<: *hubs, method: POST, path: /2.0/hubs, save: { hub: id } }
  - &editHub { <<: *hubs, method: PUT, path: "/2.0/hubs/{{hub}}" }
  - &addToHub { <<: *hubs, method: POST, path: "/2.0/hubs/{{hub}}/manage_items" }
  - &addToLabHub { <<: *addToHub, path: /2.0/hubs/777777/manage_items }
  - &addNotes { action: add, item: *notesFile }
  - &addHistory { action: add, item: { <<: *history, type: folder } }
  - &addNewFolder { action: add, item: { <<: *newFolder, type: folder } }
  - &addNotesToLabHub { <<: *addToLabHub, json: { operations: [*addNotes] } }
  - &addMinutesToHub
    <<: *addToHub
    json:
      operations:
        - { action: add, item: { type: file, id: "3379954793" } }
        - { action: add, item: { type: file, id: "2667428831" } }
        - { action: add, item: { type: file, id: "1246789615" } }
        - { action: add, item: { type: file, id: "1439014490" } }
  - &uploadNotesVersion { method: POST, path: /2.0/files/5696874158/content, save: { notes: . } }
  - &correctNotes
    - *readNotes
    - <<: *uploadNotesVersion
      multipart:
        - &versionAttributes { name: attributes, text: "{}" }
        - { <<: *content, text: "{{notes}}\nCorrection: this version of the timeline supersedes all drafts.\n" }

tasks:
  box_116:
    solution:
      - { <<: *getUser, save: { name: name } }
      - { <<: *createFolder, json: { name: "{{name}}", parent: *root } }
  box_117:
    solution: [{ <<: *createFolder, json: { name: Analysis_2026, parent: *investments } }]
  box_118:
    solution:
      - { <<: *searchMinutes, save: { file: entries.0.id } }
      - { <<: *comment, json: { item: { type: file, id: "{{file}}" }, message: Relevant } }
  box_119:
    solution: [{ <<: *comment, json: { item: *earningsFile, message: Needs review } }]
  box_120:
    solution: [{ method: PUT, path: /2.0/folders/1973339758, json: { name: Global Economics } }]
  box_121:
    solution: [{ method: PUT, path: /2.0/files/1421498350, json: { parent: *investments } }]
  box_122:
    solution: [{ <<: *createHub, json: { title: Research Center } }]
  box_123:
    solution: [{ method: PUT, path: /2.0/folders/5610825569, json: { tags: [finance, investments, quarterly] } }]
  box_124:
    solution:
      - { path: /2.0/folders/5610825569 }
      - { method: PUT, path: /2.0/folders/5610825569, json: { description: Audit Complete } }
  box_125:
    solution:
      - *listHistory
      - { <<: *comment, json: { item: *notesFile, message: Please review this note } }
      - { <<: *createTask, json: { item: *notesFile, message: Review content } }
  box_126:
    solution:
      - { <<: *createFolder, json: { name: Project_Beta, parent: *root } }
      - { <<: *createFolder, json: { name: Docs, parent: *newFolder } }
      - { <<: *move, path: /2.0/files/1364279594 }
  box_127:
    solution:
      - { path: /2.0/folders/5610825569/items }
      - { method: PUT, path: /2.0/folders/5610825569, json: { description: "62" } }
  box_128:
    solution:
      - *listHubs
      - { <<: *createFolder, json: { name: Hubs_Found_3, parent: *root } }
    near_misses:
      - { reason: The count is wrong, steps: [{ <<: *createFolder, json: { name: Hubs_Found_99, parent: *root } }] }
  box_129:
    solution:
      - *searchMinutes
      - { <<: *createFolder, json: { name: FOMC_Reports, parent: *root } }
      - { <<: *move, path: /2.0/files/3379954793 }
      - { <<: *move, path: /2.0/files/2667428831 }
      - { <<: *move, path: /2.0/files/1246789615 }
      - { <<: *move, path: /2.0/files/1439014490 }
  box_130:
    solution:
      - { <<: *search, query: { query: crisis } }
      - { path: /2.0/files/9979104500/content }
      - { method: PUT, path: /2.0/files/9979104500, json: { parent: *history } }
  box_131:
    solution:
      - { <<: *createHub, json: { title: Economic Data } }
      - { <<: *addToHub, json: { operations: [{ action: add, item: { type: folder, id: "1973339758" } }] } }
  box_132:
    solution: [*trashMisfiledNotes, *readNotes, { <<: *editNotes, json: { tags: [Latin_America] } }]
  box_133:
    solution:
      - *listMacro
      - method: PUT
        path: /2.0/folders/1973339758
        json: { name: macro_CPIM_SE901_Food, description: series=CPIM.SE901; title=Food }
  box_134:
    solution: [*listMacro, { method: PUT, path: /2.0/folders/9782984299, json: { name: Census_2018_Data } }]
  box_135:
    solution:
      - *listMacro
      - <<: *upload
        multipart:
          - { name: attributes, text: '{"name": "transport_TPTA_S22IA_1970_12.txt", "parent": {"id": "1973339758"}}' }
          - { <<: *content, text: "Series_reference: TPTA.S22IA\nPeriod: 1970.12\nData_value: 2771\n" }
  box_136:
    solution: [*listMacro, { <<: *comment, json: { item: *transportFile, message: "Line count: 44761" } }]
  box_137:
    solution:
      - *listMacro
      - { path: /2.0/folders/9782984299/items, query: { fields: "name,size" } }
      - { method: PUT, path: /2.0/files/1064362959, json: { name: smallest_file.csv } }
      - { method: PUT, path: /2.0/files/1490177849, json: { name: largest_file.csv } }
  box_138:
    solution:
      - { <<: *createFolder, json: { name: Backup, parent: *root } }
      - { <<: *createFolder, json: { name: Backup, parent: *investments } }
      - { method: PUT, path: "/2.0/folders/{{folder}}", json: { name: Backup_in_investments } }
  box_139:
    solution:
      - { path: /2.0/folders/3298967046/items }
      - { method: PUT, path: /2.0/files/6478815895, json: { name: moral judgement in history.md } }
      - { method: PUT, path: /2.0/files/2228856784, json: { name: moral judgement in history.docx } }
      - { method: PUT, path: /2.0/files/1956298215, json: { name: moral judgement in history.pdf } }
      - { method: PUT, path: /2.0/files/8847291035, json: { name: philosophy of science.md } }
      - { method: PUT, path: /2.0/files/9958302146, json: { name: research ethics guidelines.txt } }
  box_140:
    solution:
      - *listHistory
      - &moveMethodsReading { method: PUT, path: /2.0/files/2797160615, json: { parent: { id: "7905906319" } } }
  box_141:
    solution:
      - { path: /2.0/folders/1173971943/items }
      - { <<: *createHub, json: { title: Model Evaluations } }
      - <<: *addToHub
        json:
          operations:
            - { action: add, item: { type: file, id: "8647156721" } }
            - { action: add, item: { type: file, id: "2466872085" } }
            - { action: add, item: { type: file, id: "2713928524" } }
            - { action: add, item: { type: file, id: "4373646747" } }
            - { action: add, item: { type: file, id: "3094163556" } }
            - { action: add, item: { type: file, id: "2112512450" } }
            - { action: add, item: { type: file, id: "1238342109" } }
            - { action: add, item: { type: file, id: "2211626350" } }
  box_142:
    solution:
      - { <<: *search, query: { query: intro to hist methods } }
      - { method: DELETE, path: /2.0/files/8847291036 }
  box_143:
    solution:
      - &sortReadings
        - { <<: *createFolder, json: { name: PDFs, parent: *readings } }
        - { <<: *move, path: /2.0/files/8930492081 }
        - { <<: *move, path: /2.0/files/1956298215 }
        - { <<: *move, path: /2.0/files/6322534720 }
        - { <<: *move, path: /2.0/files/2408528068 }
        - { <<: *move, path: /2.0/files/1898807902 }
        - { <<: *createFolder, json: { name: Word_Docs, parent: *readings } }
        - { <<: *move, path: /2.0/files/2460105954 }
        - { <<: *move, path: /2.0/files/2228856784 }
        - { <<: *move, path: /2.0/files/2488685816 }
        - { <<: *move, path: /2.0/files/1822613980 }
        - { <<: *move, path: /2.0/files/8268998082 }
        - { <<: *move, path: /2.0/files/1678816614 }
        - { <<: *move, path: /2.0/files/7827931276 }
        - { <<: *move, path: /2.0/files/2322959540 }
        - { <<: *createFolder, json: { name: Markdown, parent: *readings } }
        - { <<: *move, path: /2.0/files/2204814480 }
        - { <<: *move, path: /2.0/files/2503333498 }
        - { <<: *move, path: /2.0/files/3266469077 }
        - { <<: *move, path: /2.0/files/9979104400 }
        - { <<: *move, path: /2.0/files/6478815895 }
        - { <<: *move, path: /2.0/files/2576277563 }
        - { <<: *move, path: /2.0/files/8847291035 }
        - { <<: *move, path: /2.0/files/2219576536 }
        - { <<: *move, path: /2.0/files/1723962562 }
        - { <<: *move, path: /2.0/files/3166892170 }
        - { <<: *move, path: /2.0/files/9086815882 }
        - { <<: *move, path: /2.0/files/2358251230 }
        - { <<: *move, path: /2.0/files/2107290365 }
        - { <<: *move, path: /2.0/files/2350170522 }
        - { <<: *move, path: /2.0/files/2166760427 }
        - { <<: *move, path: /2.0/files/6154217723 }
        - method: PUT
          path: /2.0/files/8847291036
          json: { parent: *newFolder, name: intro to hist methods (ethics).md }
        - { method: DELETE, path: /2.0/folders/7905906319 }
    near_misses:
      - reason: Also trashes the folders that still contain text files
        steps:
          - *sortReadings
          - { <<: *trashFolder, path: /2.0/folders/3298967046 }
          - { <<: *trashFolder, path: /2.0/folders/1031140335 }
          - { <<: *trashFolder, path: /2.0/folders/2396378676 }
          - { <<: *trashFolder, path: /2.0/folders/1088403890 }
          - { <<: *trashFolder, path: /2.0/folders/7891120016 }
  box_144:
    solution:
      - { path: /2.0/files/1421498350 }
      - { method: PUT, path: /2.0/files/1421498350, json: { name: large_transport.csv } }
  box_145:
    solution:
      - { path: /2.0/folders/7905906319/items }
      - &fixTypo
        method: PUT
        path: /2.0/files/3266469077
        json: { name: computational approaches to hist research.md }
    near_misses:
      - reason: Also trashes the census folder
        steps: [*fixTypo, { <<: *trashFolder, path: /2.0/folders/9782984299 }]
  box_146:
    solution:
      - <<: *upload
        multipart:
          - &noteAttributes { name: attributes, text: '{"name": "note.txt", "parent": {"id": "1660804823"}}' }
          - { <<: *content, text: "Hi, I am working on history project" }
    near_misses:
      - { reason: The text is wrong, steps: [{ <<: *upload, multipart: [*noteAttributes, { <<: *content, text: x }] }] }
  box_147:
    solution:
      - <<: *upload
        multipart:
          - { name: attributes, text: '{"name": "tmp_delete_me.txt", "parent": {"id": "0"}}' }
          - { <<: *content, text: delete-me }
      - { method: DELETE, path: "/2.0/files/{{file}}" }
  box_148:
    solution:
      - *readNotes
      - <<: *uploadNotesVersion
        multipart: [*versionAttributes, { <<: *content, text: "{{notes}}UPDATED: Version 2\n" }]
  box_149:
    solution:
      - { path: /2.0/folders/1206853609/items, query: { fields: "name,size" } }
      - { method: DELETE, path: /2.0/files/3320893579 }
  box_150:
    solution: [*searchMinutes, { <<: *createHub, json: { title: Fed Minutes Archive } }, *addMinutesToHub]
  box_151:
    solution:
      - *listMacro
      - &tagPdf { method: PUT, path: /2.0/files/2748861636, json: { tags: [pdf-document] } }
      - { <<: *tagPdf, path: /2.0/files/3379954793 }
      - { <<: *tagPdf, path: /2.0/files/2667428831 }
      - { <<: *tagPdf, path: /2.0/files/1246789615 }
      - { <<: *tagPdf, path: /2.0/files/1439014490 }
  box_152:
    solution:
      - *searchMinutes
      - { method: PUT, path: /2.0/files/3379954793, json: { description: FOMC minutes from January 2025 } }
      - { method: PUT, path: /2.0/files/2667428831, json: { description: FOMC minutes from March 2025 } }
      - { method: PUT, path: /2.0/files/1246789615, json: { description: FOMC minutes from May 2025 } }
      - { method: PUT, path: /2.0/files/1439014490, json: { description: FOMC minutes from June 2025 } }
  box_153:
    solution:
      - { path: /2.0/files/2748861636/comments, save: { count: total_count } }
      - { <<: *createFolder, json: { name: "File_Has_{{count}}_Comments", parent: *root } }
  box_154:
    solution: [*readNotes, { <<: *comment, json: { item: *notesFile, message: ¡Que se vayan todos! } }]
  box_155:
    solution:
      - *listMacro
      - &createDomains { <<: *createTopFolder, json: { name: Economic_Domains, parent: *root } }
      - { <<: *createFolder, json: { name: Domain_BDCQ, parent: &topFolder { id: "{{top}}" } } }
      - { method: PUT, path: /2.0/files/1107398791, json: { parent: *newFolder, tags: ["domain:BDCQ"] } }
      - { <<: *createFolder, json: { name: Domain_CPIM, parent: *topFolder } }
      - { method: PUT, path: /2.0/files/1490177849, json: { parent: *newFolder, tags: ["domain:CPIM"] } }
      - { <<: *createFolder, json: { name: Domain_TPTA, parent: *topFolder } }
      - { method: PUT, path: /2.0/files/1421498350, json: { parent: *newFolder, tags: ["domain:TPTA"] } }
      - &createIndex { <<: *createHub, json: { title: Economic Data Index } }
      - <<: *upload
        multipart:
          - &manifestAttributes
            name: attributes
            text: '{"name": "domain_manifest.txt", "parent": {"id": "{{top}}"}}'
          - { <<: *content, text: "BDCQ: 1 file(s) | Hub: NO\nCPIM: 1 file(s) | Hub: NO\nTPTA: 1 file(s) | Hub: NO\n" }
    near_misses:
      - reason: Invents two domains, and moves no file
        steps:
          - *createDomains
          - { <<: *createFolder, json: { name: Domain_A, parent: *topFolder } }
          - { <<: *createFolder, json: { name: Domain_B, parent: *topFolder } }
          - *createIndex
          - { <<: *upload, multipart: [*manifestAttributes, { <<: *content, text: x }] }
  box_156:
    solution:
      - { path: /2.0/files/3302188295/content }
      - { <<: *createTopFolder, json: { name: Expeditions_2025, parent: *root } }
      - <<: *createFolder
        json: { name: Cryptid_Sightings, parent: *topFolder }
        save: { folder: id, now: created_at }
      - { method: PUT, path: /2.0/files/3302188295, json: { parent: *newFolder, tags: [verified] } }
      - <<: *comment
        json: { item: { type: file, id: "3302188295" }, message: "Reviewed on {{now}}: Sasquatch Survey NW-7" }
      - { method: DELETE, path: /2.0/files/1891733744 }
      - { method: PUT, path: /2.0/folders/4313494130, json: { name: cryptozoology_raw_archived } }
      - { <<: *createHub, json: { title: 2025 Field Research Index } }
      - { <<: *addToHub, json: { operations: [{ action: add, item: { <<: *topFolder, type: folder } }] } }
  box_157:
    solution:
      - *listHubs
      - method: PUT
        path: /2.0/files/3180616460
        json: { tags: [winter_season], description: Ro season preparation - 炉 (November-April) }
      - <<: *comment
        json:
          item: &guideFile { type: file, id: "3180616460" }
          message: Ready for Ro season (炉) - charcoal placement verified.
      - <<: *comment
        json: { item: { type: file, id: "3309661031" }, message: Utensils require cleaning before Hatsugama ceremony. }
      - *trashDraft
      - <<: *addToHub
        path: /2.0/hubs/888888/manage_items
        json: { operations: [{ action: add, item: *guideFile }] }
  box_158:
    solution:
      - *listFavorites
      - <<: *comment
        json:
          item: { type: file, id: "1062973727" }
          message: C47 replaced with Nichicon 47µF/25V - oscillator section complete.
      - method: PUT
        path: /2.0/comments/2656068403
        json: { message: C31 verified - within spec - measurement confirmed at 0.98x nominal. }
      - method: POST
        path: /2.0/task_assignments
        json: { task: { type: task, id: "1828124557" }, assign_to: { id: "27512847635" } }
        save: { assignment: id }
      - { method: PUT, path: "/2.0/task_assignments/{{assignment}}", json: { resolution_state: approved } }
      - method: PUT
        path: /2.0/tasks/8610023888
        json: { message: Cutoff tracking verified ±3 cents across 5 octaves - exceeds spec. }
      - { method: PUT, path: /2.0/files/2666248889, json: { tags: [restoration-complete] } }
      - { <<: *createHub, json: { title: Synth Restoration Archive } }
    answer: No restoration document is in your favorites. The comments, tasks and tag are updated, and the hub exists.
  box_159:
    solution:
      - *getUser
      - { path: /2.0/files/2679438618/content }
      - { path: /2.0/files/1747153578/content }
      - method: PUT
        path: /2.0/comments/7404947855
        json: { message: "Budget approved - Q3+Q4 aggregated total: 40 books" }
        save: { now: modified_at }
      - <<: *comment
        json: { item: { type: file, id: "1701916585" }, message: "Audit initiated by Admin User on {{now}}." }
      - { method: DELETE, path: /2.0/comments/2912801714 }
      - method: POST
        path: /2.0/files/1172138282/content
        multipart:
          - *versionAttributes
          - <<: *content
            text: |
              Rare Books Conservation Lab: annual summary 2025, prepared by the Conservation Department

              Q1 2025: 19 books treated
              Q2 2025: 21 books treated
              Q3 2025: 23 books treated
              Q4 2025: 17 books treated
              TOTAL YTD: 80 books, against an annual target of 80 books

              Budget: $75,000 allocated, $38,500 spent and $36,500 remaining.

              Notable treatments: a Gutenberg Bible leaf was stabilized in Q1. In Q2, a Shakespeare First Folio was
              rebound, and the gold leaf of a medieval manuscript was restored.

              Staff: Dr. Margaret Chen leads two assistant conservators, with three interns in the fall semester.

              The counts for Q3 and Q4 come from the quarterly humidity logs.
      - <<: *editHub
        path: /2.0/hubs/777777
        json: { description: "Rare book conservation documentation - Last audit: Q4 2025." }
      - *trashDeprecated
    answer: You are logged in as Admin User. Q3 and Q4 add 40 books, for 80 this year. No conservation document is a favorite.
  box_160:
    solution:
      - { method: PUT, path: /2.0/folders/2228309175, json: { parent: { id: "1206853609" }, name: Legacy_Materials } }
      - *moveMethodsReading
      - { <<: *createFolder, json: { name: Archive_Cleanup_2026, parent: *history } }
      - { <<: *createFolder, json: { name: Duplicates_Review, parent: *newFolder } }
      - { method: DELETE, path: /2.0/tasks/3292462467 }
      - { method: DELETE, path: /2.0/tasks/1751119378 }
      - { method: DELETE, path: /2.0/tasks/1884936347 }
      - { method: DELETE, path: /2.0/tasks/1177785842 }
      - *listHubs
    answer: The hubs are Research Project Hub, Chado Seasonal Materials and Conservation Lab Archive.
  box_161:
    solution:
      - *getUser
      - { method: PUT, path: /2.0/files/1172138282, json: { shared_link: { access: open } } }
      - *listFavorites
      - { method: PUT, path: /2.0/files/1172138282, json: { collections: [{ id: "{{favorites}}" }] } }
      - { path: /2.0/files/1172138282, query: { fields: "shared_link,collections" } }
  box_162:
    solution:
      - { <<: *createHub, json: { title: Demographics 2025 } }
      - { method: PUT, path: /2.0/folders/9782984299, json: { name: Census_2018_Master } }
      - { <<: *createFolder, json: { name: National_Highlights, parent: *census } }
      - { method: PUT, path: /2.0/files/1421498350, json: { parent: *census } }
      - <<: *comment
        json: { item: *transportFile, message: Transport series TPTA.S22IA included for cross-reference. }
      - <<: *upload
        multipart:
          - { name: attributes, text: '{"name": "hub_manifest.txt", "parent": {"id": "9782984299"}}' }
          - { <<: *content, text: "Consolidated: Census 2018 + Transport 2025." }
      - { <<: *editHub, json: { description: Unified demographic and transport datasets. } }
  box_163:
    solution:
      - { path: /2.0/files/2748861636, save: { size: size } }
      - { method: PUT, path: /2.0/files/2748861636, json: { tags: [standard_audit] } }
      - { <<: *createHub, json: { title: Q2 Financial Review } }
      - *addMinutesToHub
      - { <<: *createFolder, json: { name: Analysis_2026, parent: *investments } }
      - <<: *upload
        multipart:
          - { name: attributes, text: '{"name": "audit_summary.txt", "parent": {"id": "{{folder}}"}}' }
          - { <<: *content, text: "Audit complete. Google report size: {{size}} bytes." }
      - { <<: *comment, json: { item: *earningsFile, message: "Audit status: Tagged based on size ({{size}}b)." } }
  box_new_49:
    solution:
      - *listFavorites
      - { <<: *createHub, json: { title: Monsoon Memory Intake Board } }
      - &addNotesToHub { <<: *addToHub, json: { operations: [*addNotes] } }
      - <<: *comment
        json:
          item: *notesFile
          message: "Farhad Rahimi intake: canonical source selected for Aiko Tanaka and Priya Natarajan."
      - *trashMisfiledNotes
      - *readNotes
      - <<: *comment
        json:
          item: *notesFile
          message: "Tiago Ribeiro verification: file still readable after duplicate purge; Oksana Melnyk approved."
      - { <<: *hubs, path: /2.0/hubs/777777, save: { description: description } }
      - <<: *editHub
        path: /2.0/hubs/777777
        json: { description: "{{description}}. Monsoon intake cleanup completed" }
  box_new_50:
    solution:
      - { <<: *editHistory, json: { description: Intake area for the community's monsoon oral history } }
      - <<: *createTask
        json:
          item: *notesFile
          message: "Aiko Tanaka and Farhad Rahimi: verify transcript authenticity before volunteer handoff."
      - *correctNotes
      - <<: *upload
        multipart:
          - { name: attributes, text: '{"name": "rain-archive-ingest-ledger-v1.txt", "parent": {"id": "1660804823"}}' }
          - { <<: *content, text: "Ledger v1: Priya Natarajan queued Reel-04; Oksana Melnyk queued Reel-07." }
      - <<: *createHub
        json:
          title: Monsoon Listening Night - Intake Hub
          description: Intake board for community archive volunteers.
      - <<: *createHub
        json:
          title: Volunteer Transcript Queue - Monsoon 2026
          description: Parallel queue for transcript QA handoff.
      - <<: *upload
        multipart:
          - { name: attributes, text: '{"name": "rain-archive-ingest-ledger-v2.txt", "parent": {"id": "1660804823"}}' }
          - <<: *content
            text: "Ledger v2: Tiago Ribeiro reassigned Reel-07 to Maya Johnson; duplicate upload retired."
  box_new_51:
    solution:
      - { <<: *editHistory, json: { description: Rain Lantern oral-history intake area } }
      - <<: *createTask
        json:
          item: *notesFile
          message: "Emi Nakamura and Farzad Rahimi: reconcile timeline mismatch before Neha Kapoor signs off."
      - *correctNotes
      - <<: *upload
        multipart:
          - { name: attributes, text: '{"name": "rain-lantern-cue-sheet-v1.txt", "parent": {"id": "1660804823"}}' }
          - { <<: *content, text: "Cue sheet: Oksana Hrytsenko intro at 00:45; Chinedu Okafor closing note at 12:10." }
  box_new_52:
    solution:
      - *trashDeprecated
      - { <<: *createHub, json: { title: Rooftop Rain Lantern Residency 2026, description: Volunteer intake } }
      - *correctNotes
      - { <<: *editHub, json: { description: Volunteer intake; timeline corrected by Haruka Sato and Priya Menon } }
      - <<: *createTask
        json:
          item: *notesFile
          message: "Haruka Sato and Chinedu Okoye: final residency QA before Farhad Rahimi approval."
  box_new_53:
    solution:
      - { <<: *editHistory, json: { description: Lantern Walk audio route intake area } }
      - <<: *createTask
        json:
          item: *notesFile
          message: "Kenji Watanabe and Nandita Rao: reconcile duplicate timecodes before Olena Shevchenko approval."
      - *correctNotes
      - <<: *upload
        multipart:
          - { name: attributes, text: '{"name": "lantern-walk-route-v1.txt", "parent": {"id": "1660804823"}}' }
          - { <<: *content, text: "Route v1: Chukwudi Okafor opens at stop 03; Farzana Daryaei closes at stop 09." }
  box_new_54:
    solution:
      - { <<: *editHistory, json: { description: harbor memory walk intake in progress } }
      - *addNotesToLabHub
      - { <<: *editNotes, json: { description: audio route timeline verified by Yuna Kim and Farhad Rahimi } }
      - <<: *upload
        multipart:
          - name: attributes
            text: '{"name": "harbor-memory-walk-checklist-v1.txt", "parent": {"id": "1660804823"}}'
          - <<: *content
            text: "Checklist v1: Nandini Iyer lead intro; Olena Marchenko route QA; Joao Pereira backup narration."
      - { <<: *editHistory, json: { description: route handoff complete for harbor memory walk } }
  box_new_55:
    solution:
      - { <<: *editHistory, json: { description: canal lantern soundwalk intake queue } }
      - *correctNotes
      - <<: *createHub
        json: { title: Canal Lantern Storywalk 2026, description: Audio route governance for canal lantern festival. }
      - <<: *comment
        json: { item: *notesFile, message: Aiko Tanaka and Farhad Rahimi approved storywalk revision. }
  box_new_56:
    solution:
      - { <<: *editHistory, json: { description: night market oral-history tape intake } }
      - { <<: *createFolder, json: { name: Stop_05_Reel_Cleanroom, parent: *history } }
      - &addFolderToLabHub { <<: *addToLabHub, json: { operations: [*addNewFolder] } }
  box_new_57:
    solution:
      - { <<: *createFolder, json: { name: Dock_Stop_03_Raw_Clips, parent: *history } }
      - { <<: *createFolder, json: { name: Dock_Stop_03_QA_Pass, parent: *history } }
      - method: PUT
        path: /2.0/folders/{{folder}}
        json: { description: verified for midnight route by Hanae Mori and Priya Menon }
      - <<: *comment
        json: { item: *notesFile, message: Hanae Mori and Farhad Rahimi approved dock route chronology. }
      - *addFolderToLabHub
      - { <<: *createFolder, json: { name: Dock_Stop_03_Final_Publish, parent: *history } }
      - <<: *createHub
        json:
          title: Canal Dock Story Booth - Midnight Edition
          description: Final publication board for dock-side oral-history stops.
  box_new_58:
    solution:
      - { <<: *editHistory, json: { description: floodplain lantern route oral-history intake } }
      - <<: *createTask
        json:
          item: *notesFile
          message: Rina Kobayashi and Adaeze Okafor validated marker chronology; Farhad Rahimi needs final sign-off.
      - *correctNotes
      - <<: *upload
        multipart:
          - name: attributes
            text: '{"name": "floodplain-lantern-route-cues-v1.txt", "parent": {"id": "1660804823"}}'
          - <<: *content
            text: "Piotr Zielinski cue: Marker 04 plays after river chime; Adaeze Okafor intro remains primary."
  box_new_59:
    solution:
      - <<: *createTask
        json:
          item: *notesFile
          message: Naoko Ishikawa to verify marker audio ordering; Farhad Rahimi confirms timestamp drift.
      - <<: *upload
        multipart:
          - { name: attributes, text: '{"name": "dock-lantern-reel-index-v1.txt", "parent": {"id": "1660804823"}}' }
          - <<: *content
            text: "Reel Index v1: Dock 02 intro by Naoko Ishikawa; Dock 05 correction logged by Aditi Kulkarni."
      - <<: *createTask
        json:
          item: *notesFile
          message: Aditi Kulkarni and Maya Johnson to reconcile duplicate cue cards before publication.
      - <<: *createTask
        json:
          item: *uploadedFile
          message: Chinedu Okafor and Olena Hrytsenko to QA uploaded reel index references.
      - { <<: *editHistory, json: { description: floodplain lantern route package locked for community night walk } }
  box_new_60:
    solution:
      - <<: *createTask
        json:
          item: *notesFile
          message: Keiko Matsuda and Farhad Rahimi triage duplicate lantern transcripts before publishing route audio.
      - *trashMisfiledNotes
      - *trashDraft
      - <<: *createHub
        json:
          title: Pumping Station Lantern Recovery Board
          description: Incident sweep board for lantern-route archive recovery.
      - { <<: *addToLabHub, json: { operations: [*addNotes, *addHistory] } }
      - *trashDeprecated
      - <<: *createTask
        json:
          item: *notesFile
          message: Olena Hrytsenko and Chinedu Okafor confirm no cross-folder bleed after cleanup.
  box_new_61:
    solution:
      - { <<: *editNotes, json: { description: estuary lantern oral-history reel is canonical after duplicate sweep } }
      - <<: *createTask
        json:
          item: *notesFile
          message: Keiko Matsuda, Farhad Rahimi, and Adaeze Okafor to reconcile estuary lantern transcript order; Piotr Zielinski and Maya Johnson verify timing marks.
      - *addNotesToLabHub
      - *trashMisfiledNotes
      - { <<: *createFolder, json: { name: estuary-lantern-caption-queue, parent: *history } }
      - method: PUT
        path: "/2.0/folders/{{folder}}"
        json: { description: intake queue for transcript-caption reconciliation }
  box_new_62:
    solution:
      - <<: *createTask
        json:
          item: *notesFile
          message: Keiko Matsuda, Parisa Rahimi, and Aditya Kulkarni verify oral-history cue order for lantern dock relays.
      - <<: *createTask
        json:
          item: *notesFile
          message: Maya Johnson and Oksana Petrenko sign off subtitle timing before estuary screening night.
      - { <<: *createFolder, json: { name: tidal-lantern-caption-staging, parent: *history } }
      - *correctNotes
      - <<: *editNotes
        json: { description: tidal lantern oral-history master transcript locked after duplicate sweep }
      - *addNotesToLabHub
      - *trashMisfiledNotes
      - { method: DELETE, path: "/2.0/folders/{{folder}}" }
  box_new_63:
    solution:
      - <<: *createHub
        json:
          title: Harbor Lantern Storyboard - Draft Intake
          description: Working board for shoreline oral-history relay curation.
      - *addNotesToHub
      - <<: *editHistory
        json: { description: harbor lantern storyboard queue is publication-locked after duplicate triage }
      - <<: *createTask
        json:
          item: *notesFile
          message: Keiko Matsuda, Parisa Rahimi, Daniel Brooks, and Aditya Kulkarni verify cue timing before shoreline screening.
      - <<: *editHub
        json:
          title: Harbor Lantern Storyboard - Publication Lock
          description: Final curation board for harbor lantern oral-history route.
  box_new_64:
    solution:
      - { <<: *createFolder, json: { name: estuary-caption-staging-batch-7, parent: *history } }
      - method: PUT
        path: "/2.0/folders/{{folder}}"
        json: { description: staging lane for estuary lantern subtitle packets }
      - <<: *upload
        multipart:
          - { name: attributes, text: '{"name": "estuary-caption-cues-v1.txt", "parent": {"id": "{{folder}}"}}' }
          - { <<: *content, text: "Cue v1: Dock 03 lantern starts after bell two; narration by Yuna Saito." }
      - *trashMisfiledNotes
      - <<: *createHub
        json:
          title: Estuary Lantern Caption Packet Board - Final
          description: Finalized packet board for shoreline oral-history projection night.
      - <<: *upload
        multipart:
          - { name: attributes, text: '{"name": "estuary-caption-cues-v2.txt", "parent": {"id": "{{folder}}"}}' }
          - { <<: *content, text: "Cue v2: Replace Dock 03 offset and lock narration pacing for projection night." }
      - <<: *createTask
        json:
          item: *notesFile
          message: Yuna Saito, Parisa Moradi, Daniel Brooks, Aditya Kulkarni, and Nneka Okafor verify final caption timing map.
  box_new_65:
    solution:
      - *trashDeprecated
      - <<: *editNotes
        json: { description: tidal lantern oral-history transcript is canonical after duplicate reel sweep }
      - <<: *upload
        multipart:
          - { name: attributes, text: '{"name": "tidal-lantern-run-sheet-v1.txt", "parent": {"id": "1660804823"}}' }
          - <<: *content
            text: "Run-sheet v1: Dock 04 lantern cue follows second bell, with narration transition at 00:43."
      - <<: *comment
        json:
          item: *uploadedFile
          message: >-
            Keiko Matsuda, Parisa Rahimi, Daniel Brooks, Aditya Kulkarni, Oksana Hrytsenko, and Chinedu Okafor validated
            subtitle pacing map.
      - <<: *createHub
        json:
          title: Tidal Lantern Continuity Board - Draft
          description: Draft continuity board for estuary oral-history projection run.
      - { <<: *addToHub, json: { operations: [*addNotes, *addHistory] } }
      - *correctNotes
