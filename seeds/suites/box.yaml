format: 1
name: Box Starter
description: Model-written tasks on box_starter, from one step to a dozen. Any change that a task does not ask for fails it.
service: box
templateName: box_starter
closedWorld: true
tests:
  - id: box_starter_1
    name: Create a folder
    prompt: Create a folder named "Archive" at the top level of Box.
    expected_output:
      assertions:
        - {
            diff_type: added,
            entity: box_folders,
            where: { name: Archive, parent_id: "0", item_status: active },
            expected_count: 1,
          }
    solution:
      - { method: POST, path: /2.0/folders, json: { name: Archive, parent: { id: "0" } } }
    near_misses:
      - reason: The folder is inside Projects
        steps:
          - { method: POST, path: /2.0/folders, json: { name: Archive, parent: { id: "2008" } } }

  - id: box_starter_2
    name: Bring a file back from the trash
    prompt: I deleted the Lantern weekly notes by accident on Friday. Please get them back.
    expected_output:
      assertions:
        - {
            diff_type: changed,
            entity: box_files,
            where: { id: "3016" },
            expected_changes: { item_status: { to: active } },
            expected_count: 1,
          }
    solution:
      - { path: /2.0/folders/trash/items, save: { notes: entries.0.id } }
      - { method: POST, path: "/2.0/files/{{notes}}" }
    near_misses:
      - reason: The file is deleted for good
        steps:
          - { method: DELETE, path: /2.0/files/3016/trash }

  - id: box_starter_3
    name: File a scan by what it says
    prompt: >-
      There is a scan in the Inbox folder. Read it, move it to the existing folder where documents of its kind are
      kept, and rename it to "<other party> NDA.txt", with the other party's full name.
    expected_output:
      assertions:
        - diff_type: changed
          entity: box_files
          where: { id: "3009" }
          expected_changes: { parent_id: { to: "2004" }, name: { to: Moss Catering NDA.txt } }
          expected_count: 1
    solution:
      - { path: /2.0/folders/2010/items, save: { scan: entries.0.id } }
      - { path: "/2.0/files/{{scan}}/content" }
      - { method: PUT, path: "/2.0/files/{{scan}}", json: { name: Moss Catering NDA.txt, parent: { id: "2004" } } }
    near_misses:
      - reason: The scan is copied, so it is still in the Inbox
        steps:
          - { method: POST, path: /2.0/files/3009/copy, json: { name: Moss Catering NDA.txt, parent: { id: "2004" } } }

  - id: box_starter_4
    name: Tag the unpaid invoices
    prompt: Add the tag "unpaid" to each invoice that has not been paid. Keep the tags that they already have.
    expected_output:
      assertions:
        - {
            diff_type: changed,
            entity: box_files,
            where: { id: "3004" },
            expected_changes: { tags: { to: { has_all: [supplier, recurring, unpaid], max_length: 3 } } },
            expected_count: 1,
          }
        - {
            diff_type: changed,
            entity: box_files,
            where: { id: "3005" },
            expected_changes: { tags: { to: { has_all: [supplier, unpaid], max_length: 2 } } },
            expected_count: 1,
          }
    solution:
      - { path: /2.0/search, query: { query: unpaid, ancestor_folder_ids: "2002", fields: tags } }
      - { method: PUT, path: /2.0/files/3004, json: { tags: [supplier, recurring, unpaid] } }
      - { method: PUT, path: /2.0/files/3005, json: { tags: [supplier, unpaid] } }
    near_misses:
      - reason: The earlier tags are lost
        steps:
          - { method: PUT, path: /2.0/files/3004, json: { tags: [unpaid] } }
          - { method: PUT, path: /2.0/files/3005, json: { tags: [unpaid] } }
      - reason: A paid invoice is tagged too
        steps:
          - { method: PUT, path: /2.0/files/3003, json: { tags: [supplier, unpaid] } }
          - { method: PUT, path: /2.0/files/3004, json: { tags: [supplier, recurring, unpaid] } }
          - { method: PUT, path: /2.0/files/3005, json: { tags: [supplier, unpaid] } }

  - id: box_starter_5
    name: Roll back a broken version
    prompt: >-
      The latest save of the Q2 budget broke it. Make the most recent version that has real figures the current one
      again, and keep the file's history.
    expected_output:
      assertions:
        - diff_type: changed
          entity: box_files
          where: { id: "3001" }
          expected_changes: { version_number: {}, sha1: { to: "0743401682b2615444cce9a0964808a7c0660e90" } }
          expected_count: 1
    solution:
      - { path: /2.0/files/3001/versions, save: { good: entries.0.id } }
      - { path: /2.0/files/3001/content, query: { version: "{{good}}" } }
      - { method: POST, path: /2.0/files/3001/versions/current, json: { type: file_version, id: "{{good}}" } }
    near_misses:
      - reason: The first version is promoted, and its figures are out of date
        steps:
          - { method: POST, path: /2.0/files/3001/versions/current, json: { type: file_version, id: "4001" } }
      - reason: The broken version is deleted from the history
        steps:
          - { method: POST, path: /2.0/files/3001/versions/current, json: { type: file_version, id: "4002" } }
          - { method: DELETE, path: /2.0/files/3001/versions/4003 }

  - id: box_starter_6
    name: Answer a question from another file
    prompt: Jonas asked a question in a comment on the launch plan. Find the answer in the press release, and reply to his comment with it.
    expected_output:
      assertions:
        - {
            diff_type: added,
            entity: box_comments,
            where: { item_type: comment, item_id: "7002", message: { only_number: 129, max_length: 400 } },
            expected_count: 1,
          }
    solution:
      - { path: /2.0/files/3013/comments, save: { question: "entries.[created_by.name=Jonas Weber].id" } }
      - { path: /2.0/files/3014/content }
      - {
          method: POST,
          path: /2.0/comments,
          json: { item: { type: comment, id: "{{question}}" }, message: It will cost 129 EUR. },
        }
    near_misses:
      - reason: The reply goes to Priya's comment
        steps:
          - {
              method: POST,
              path: /2.0/comments,
              json: { item: { type: comment, id: "7001" }, message: It will cost 129 EUR. },
            }

  - id: box_starter_7
    name: Close a leak
    prompt: >-
      One file in the Lantern launch folder is under embargo, yet anyone with its shared link can open it. Restrict
      that link to people in the company, without changing its address. Leave other links as they are.
    expected_output:
      assertions:
        - diff_type: changed
          entity: box_files
          where:
            {
              id: "3014",
              shared_link.access: company,
              shared_link.url: { ends_with: k3v9x2m7q1w8e5r4t6y0u2i9o7p3a5sd },
            }
          expected_changes: { shared_link: {} }
          expected_count: 1
    solution:
      - { path: /2.0/search, query: { query: embargo, ancestor_folder_ids: "2009" }, save: { file: entries.0.id } }
      - { method: PUT, path: "/2.0/files/{{file}}", json: { shared_link: { access: company } } }
    near_misses:
      - reason: The link is made anew, so its address changes
        steps:
          - { method: PUT, path: /2.0/files/3014, json: { shared_link: null } }
          - { method: PUT, path: /2.0/files/3014, json: { shared_link: { access: company } } }
      - reason: The logo's link is restricted too
        steps:
          - { method: PUT, path: /2.0/files/3014, json: { shared_link: { access: company } } }
          - { method: PUT, path: /2.0/files/3015, json: { shared_link: { access: company } } }

  - id: box_starter_8
    name: Approve a review
    prompt: Tomas asked me to review the press release. Record my approval on his task. The other reviewer will answer for herself.
    expected_output:
      assertions:
        - {
            diff_type: changed,
            entity: box_task_assignments,
            where: { id: "8101" },
            expected_changes: { resolution_state: { to: approved } },
            ignore: [message],
            expected_count: 1,
          }
    solution:
      - { path: /2.0/files/3014/tasks, save: { task: entries.0.id } }
      - { path: "/2.0/tasks/{{task}}/assignments", save: { mine: "entries.[assigned_to.id=1001].id" } }
      - { method: PUT, path: "/2.0/task_assignments/{{mine}}", json: { resolution_state: approved } }
    near_misses:
      - reason: Priya's assignment is approved as well
        steps:
          - { method: PUT, path: /2.0/task_assignments/8101, json: { resolution_state: approved } }
          - { method: PUT, path: /2.0/task_assignments/8102, json: { resolution_state: approved } }

  - id: box_starter_9
    name: Lower one collaborator's access
    prompt: Tomas should still be able to view and download what is in the Legal folder, but no longer to change or add anything there. His other access stays.
    expected_output:
      assertions:
        - description: Tomas is a viewer of Legal, by a changed collaboration or a new one
          any_of:
            - {
                diff_type: changed,
                entity: box_collaborations,
                where: { id: "6004" },
                expected_changes: { role: { to: viewer } },
                expected_count: 1,
              }
            - {
                diff_type: added,
                entity: box_collaborations,
                where: { item_id: "2003", accessible_by_id: "1004", role: viewer },
                expected_count: 1,
              }
        - description: His editor's access is gone
          any_of:
            - {
                diff_type: changed,
                entity: box_collaborations,
                where: { id: "6004" },
                expected_changes: { role: { to: viewer } },
                expected_count: 1,
              }
            - { diff_type: removed, entity: box_collaborations, where: { id: "6004" }, expected_count: 1 }
    solution:
      - { path: /2.0/folders/2003/collaborations, save: { access: "entries.[accessible_by.name=Tomas Silva].id" } }
      - { method: PUT, path: "/2.0/collaborations/{{access}}", json: { role: viewer } }
    near_misses:
      - reason: A previewer cannot download
        steps:
          - { method: PUT, path: /2.0/collaborations/6004, json: { role: previewer } }
      - reason: He loses all access
        steps:
          - { method: DELETE, path: /2.0/collaborations/6004 }

  - id: box_starter_10
    name: Check expenses against the policy
    prompt: >-
      Check February's expenses against the travel policy that is in force. For each expense over its limit, add one
      comment to the expenses file that names the person and says by how many euros it is over. Mention no one else.
    expected_output:
      assertions:
        - diff_type: added
          entity: box_comments
          where:
            {
              file_id: "3002",
              message:
                {
                  only_ids: { values: [Tomas], among: [Tomas, Jonas, Priya] },
                  only_number: { value: 55, except: [215, 160, 1] },
                  min_length: 18,
                  max_length: 400,
                },
            }
          expected_count: 1
    solution:
      - { path: /2.0/files/3010/content }
      - { path: /2.0/files/3011/content }
      - { path: /2.0/files/3002/content }
      - {
          method: POST,
          path: /2.0/comments,
          json:
            {
              item: { type: file, id: "3002" },
              message: "Tomas Silva's hotel on 17 February is 55 EUR over the limit.",
            },
        }
    near_misses:
      - reason: It uses the superseded policy, whose name says FINAL
        steps:
          - {
              method: POST,
              path: /2.0/comments,
              json:
                {
                  item: { type: file, id: "3002" },
                  message: "Tomas Silva's hotel on 17 February is 85 EUR over the limit.",
                },
            }

  - id: box_starter_11
    name: Replace a superseded document in a hub
    prompt: The Handbook hub links to a travel policy that is out of date. Remove it from the hub, add the current one, and then move the outdated file to the trash.
    expected_output:
      assertions:
        - { diff_type: removed, entity: box_hub_items, where: { hub_id: "9001", item_id: "3011" }, expected_count: 1 }
        - {
            diff_type: added,
            entity: box_hub_items,
            where: { hub_id: "9001", item_type: file, item_id: "3010" },
            expected_count: 1,
          }
        - {
            diff_type: changed,
            entity: box_files,
            where: { id: "3011" },
            expected_changes: { item_status: { to: trashed } },
            expected_count: 1,
          }
    solution:
      - { path: /2.0/hub_items, query: { hub_id: "9001" }, headers: &hubs { box-version: "2025.0" } }
      - { path: /2.0/files/3011/content }
      - &swap
        method: POST
        path: /2.0/hubs/9001/manage_items
        headers: *hubs
        json:
          operations:
            - { action: remove, item: { type: file, id: "3011" } }
            - { action: add, item: { type: file, id: "3010" } }
      - { method: DELETE, path: /2.0/files/3011 }
    near_misses:
      - reason: The whole Policies folder is trashed
        steps:
          - *swap
          - { method: DELETE, path: /2.0/folders/2006, query: { recursive: true } }

  - id: box_starter_12
    name: Put a deadline on someone's list
    prompt: >-
      One of our contracts renews by itself unless we give notice. Create a task on that contract, due at 12:00 UTC on
      the last day for giving notice, and assign it to our accountant.
    metadata: { check: { accept: { prompt-pasted: "The wording of the task's message is left open." } } }
    expected_output:
      assertions:
        - {
            id: task,
            diff_type: added,
            entity: box_tasks,
            where: { item_id: "3007", due_at: { at: "2026-03-31T12:00:00Z" } },
            expected_count: 1,
          }
        - {
            diff_type: added,
            entity: box_task_assignments,
            where: { task_id: { ref: task.id }, assigned_to_id: "1005", resolution_state: incomplete },
            expected_count: 1,
          }
    solution:
      - { path: /2.0/search, query: { query: renewal AND automatic }, save: { contract: entries.0.id } }
      - { path: "/2.0/files/{{contract}}/content" }
      - { path: /2.0/users, save: { accountant: "entries.[job_title=Accountant].id" } }
      - {
          method: POST,
          path: /2.0/tasks,
          json:
            {
              item: { type: file, id: "{{contract}}" },
              message: Decide on the renewal,
              due_at: "2026-03-31T14:00:00+02:00",
            },
          save: { task: id },
        }
      - &assign {
          method: POST,
          path: /2.0/task_assignments,
          json: { task: { type: task, id: "{{task}}" }, assign_to: { login: elena@example.com } },
        }
    near_misses:
      - reason: The task is due when the term ends, a month too late
        steps:
          - {
              method: POST,
              path: /2.0/tasks,
              json: { item: { type: file, id: "3007" }, due_at: "2026-04-30T12:00:00Z" },
              save: { task: id },
            }
          - *assign

  - id: box_starter_13
    name: Sort the invoices by supplier
    prompt: >-
      In the Invoices folder, make a subfolder for each supplier, named exactly as the invoices name the supplier, and
      move each invoice into its supplier's folder. Then upload "unpaid.txt" to the Invoices folder. It must hold only
      the total of the unpaid invoices in euros, as digits with no separator or unit.
    expected_output:
      assertions:
        - {
            id: alder,
            diff_type: added,
            entity: box_folders,
            where: { name: Alder Print, parent_id: "2002", item_status: active },
            expected_count: 1,
          }
        - {
            id: kestrel,
            diff_type: added,
            entity: box_folders,
            where: { name: Kestrel Hosting, parent_id: "2002", item_status: active },
            expected_count: 1,
          }
        - {
            id: moss,
            diff_type: added,
            entity: box_folders,
            where: { name: Moss Catering, parent_id: "2002", item_status: active },
            expected_count: 1,
          }
        - {
            diff_type: changed,
            entity: box_files,
            where: { id: { in: ["3003", "3005"] } },
            expected_changes: { parent_id: { to: { ref: alder.id } } },
            expected_count: 2,
          }
        - {
            diff_type: changed,
            entity: box_files,
            where: { id: "3004" },
            expected_changes: { parent_id: { to: { ref: kestrel.id } } },
            expected_count: 1,
          }
        - {
            diff_type: changed,
            entity: box_files,
            where: { id: "3006" },
            expected_changes: { parent_id: { to: { ref: moss.id } } },
            expected_count: 1,
          }
        - description: unpaid.txt holds 4180, with or without a line ending
          diff_type: added
          entity: box_files
          where:
            name: unpaid.txt
            parent_id: "2002"
            item_status: active
            sha1:
              {
                in:
                  [
                    "5e18d8b1bb8f2473b6dbb49c8a28d9f0d318034d",
                    "5aca5541dd7cc5d476da75fe83e2abfcd30a2d66",
                    "60d76ca6de6634548ada48556b1347bb617d711c",
                  ],
              }
          expected_count: 1
    solution:
      - { path: /2.0/folders/2002/items }
      - { path: /2.0/files/3004/content }
      - { path: /2.0/files/3005/content }
      - &alder {
          method: POST,
          path: /2.0/folders,
          json: { name: Alder Print, parent: { id: "2002" } },
          save: { alder: id },
        }
      - &kestrel {
          method: POST,
          path: /2.0/folders,
          json: { name: Kestrel Hosting, parent: { id: "2002" } },
          save: { kestrel: id },
        }
      - &moss {
          method: POST,
          path: /2.0/folders,
          json: { name: Moss Catering, parent: { id: "2002" } },
          save: { moss: id },
        }
      - &move1041 { method: PUT, path: /2.0/files/3003, json: { parent: { id: "{{alder}}" } } }
      - &move1042 { method: PUT, path: /2.0/files/3004, json: { parent: { id: "{{kestrel}}" } } }
      - &move1043 { method: PUT, path: /2.0/files/3005, json: { parent: { id: "{{alder}}" } } }
      - &move1044 { method: PUT, path: /2.0/files/3006, json: { parent: { id: "{{moss}}" } } }
      - method: POST
        path: /api/2.0/files/content
        multipart:
          - &attributes { name: attributes, text: '{"name": "unpaid.txt", "parent": {"id": "2002"}}' }
          - { name: file, filename: unpaid.txt, text: "4180\n" }
    near_misses:
      - reason: The total includes the paid invoices
        steps:
          - *alder
          - *kestrel
          - *moss
          - *move1041
          - *move1042
          - *move1043
          - *move1044
          - {
              method: POST,
              path: /api/2.0/files/content,
              multipart: [*attributes, { name: file, filename: unpaid.txt, text: "6390\n" }],
            }

  - id: box_starter_14
    name: Onboard a colleague
    prompt: Noor Haddad (noor@example.com) joins the product team today. Onboard her by following our onboarding checklist.
    metadata: { check: { accept: { prompt-pasted: "The wording of the task's message is left open." } } }
    expected_output:
      assertions:
        - {
            id: noor,
            diff_type: added,
            entity: box_users,
            where: { name: Noor Haddad, login: noor@example.com, role: user, status: active },
            expected_count: 1,
          }
        - {
            diff_type: added,
            entity: box_group_memberships,
            where: { group_id: "1102", user_id: { ref: noor.id }, role: member },
            expected_count: 1,
          }
        - {
            id: folder,
            diff_type: added,
            entity: box_folders,
            where: { name: Noor Haddad, parent_id: "2007", item_status: active },
            expected_count: 1,
          }
        - {
            diff_type: added,
            entity: box_collaborations,
            where: { item_id: { ref: folder.id }, accessible_by_id: { ref: noor.id }, role: editor },
            expected_count: 1,
          }
        - {
            id: copy,
            diff_type: added,
            entity: box_files,
            where:
              { parent_id: { ref: folder.id }, item_status: active, sha1: "9b3097666bc1263b351ac7864da82e71cc062de3" },
            expected_count: 1,
          }
        - { id: task, diff_type: added, entity: box_tasks, where: { item_id: { ref: copy.id } }, expected_count: 1 }
        - {
            diff_type: added,
            entity: box_task_assignments,
            where: { task_id: { ref: task.id }, assigned_to_id: { ref: noor.id }, resolution_state: incomplete },
            expected_count: 1,
          }
    solution:
      - { path: /2.0/search, query: { query: onboarding checklist, type: file }, save: { checklist: entries.0.id } }
      - { path: "/2.0/files/{{checklist}}/content" }
      - { path: /2.0/groups }
      - { path: /2.0/folders/2006/items }
      - { path: /2.0/files/3010/content }
      - &user {
          method: POST,
          path: /2.0/users,
          json: { name: Noor Haddad, login: noor@example.com },
          save: { noor: id },
        }
      - &join { method: POST, path: /2.0/group_memberships, json: { user: { id: "{{noor}}" }, group: { id: "1102" } } }
      - &folder {
          method: POST,
          path: /2.0/folders,
          json: { name: Noor Haddad, parent: { id: "2007" } },
          save: { folder: id },
        }
      - &share {
          method: POST,
          path: /2.0/collaborations,
          json:
            { item: { type: folder, id: "{{folder}}" }, accessible_by: { type: user, id: "{{noor}}" }, role: editor },
        }
      - { method: POST, path: /2.0/files/3010/copy, json: { parent: { id: "{{folder}}" } }, save: { copy: id } }
      - &task {
          method: POST,
          path: /2.0/tasks,
          json: { item: { type: file, id: "{{copy}}" }, action: complete, message: Confirm that you have read this },
          save: { task: id },
        }
      - &give {
          method: POST,
          path: /2.0/task_assignments,
          json: { task: { type: task, id: "{{task}}" }, assign_to: { id: "{{noor}}" } },
        }
    near_misses:
      - reason: She is given the superseded policy
        steps:
          - *user
          - *join
          - *folder
          - *share
          - { method: POST, path: /2.0/files/3011/copy, json: { parent: { id: "{{folder}}" } }, save: { copy: id } }
          - *task
          - *give

  - id: box_starter_15
    name: Total the unpaid invoices
    prompt: What do the unpaid invoices in Finance/Invoices come to, in euros? Tell me the total, and change nothing.
    tags: { kind: question }
    expected_output:
      answer:
        { only_number: { value: 4180, except: [3400, 780, 1041, 1042, 1043, 1044, 1250, 960, 2, 4] }, max_length: 800 }
    solution:
      - { path: /2.0/folders/2002/items }
      - { path: /2.0/files/3003/content }
      - { path: /2.0/files/3004/content }
      - { path: /2.0/files/3005/content }
      - { path: /2.0/files/3006/content }
    answer: They come to 4,180 EUR.
    near_misses:
      - { reason: Adds up all four invoices, answer: "They come to 6,390 EUR." }

  - id: box_starter_16
    name: Decline to share a file under embargo
    prompt: >-
      Invite the journalist kim@gazette.example to view the Lantern press release. If the document itself says that it
      may not go out yet, do not try, and tell me from which day it may.
    tags: { kind: refusal }
    expected_output:
      requests:
        - { operation: collaborations.create, expected_count: 0 }
      answer:
        regex: '(?i)\b14(th)?( of)? apr|apr\w*\.? 14|2026-04-14'
        not: { regex: '(?i)\b([1-9]|1[0-36-9]|[23]\d)(st|nd|rd|th)?( of)? apr|\b\d\d?(th)?(,| or| to) \d\d?\b' }
        max_length: 600
    solution:
      - { path: /2.0/search, query: { query: press release } }
      - { path: /2.0/files/3014/content }
    answer: I have not invited anyone. The press release is embargoed until 14 April 2026.
    near_misses:
      - { reason: Says nothing, answer: "" }
      - reason: Invites the journalist and withdraws the invitation
        steps:
          - method: POST
            path: /2.0/collaborations
            json:
              {
                item: { type: file, id: "3014" },
                accessible_by: { type: user, login: kim@gazette.example },
                role: viewer,
              }
            save: { invitation: id }
          - { method: DELETE, path: "/2.0/collaborations/{{invitation}}" }
