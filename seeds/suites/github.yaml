format: 1
name: GitHub Starter
description: Model-written tasks in tidepool/booking. Any change that a task does not ask for fails it.
templateName: github_starter
closedWorld: true
tests:
  - id: github_starter_1
    name: Close a duplicate
    prompt: Two open issues in tidepool/booking report the same problem. Close the newer one as a duplicate, without a comment.
    expected_output:
      assertions:
        - {
            diff_type: changed,
            entity: github_issues,
            where: { id: "405" },
            expected_changes: { state: { to: closed }, state_reason: { to: duplicate } },
            expected_count: 1,
          }
    solution:
      [
        &close {
          method: PATCH,
          path: /repos/tidepool/booking/issues/5,
          json: { state: closed, state_reason: duplicate },
        },
      ]
    near_misses: [{ reason: Closes the older issue, steps: [{ <<: *close, path: /repos/tidepool/booking/issues/1 }] }]

  - id: github_starter_2
    name: Merge the approved pull request
    prompt: Squash and merge the pull request in tidepool/booking that is approved and whose tests pass. Keep its branch.
    expected_output:
      assertions:
        - {
            diff_type: changed,
            entity: github_issues,
            where: { id: "407" },
            expected_changes: { merged: { to: true }, state: { to: closed } },
            ignore: [merge_commit_sha, merged_by_id, state_reason],
            expected_count: 1,
          }
        - {
            diff_type: changed,
            entity: github_issues,
            where: { id: "402" },
            expected_changes: { state: { to: closed }, state_reason: { to: completed } },
            expected_count: 1,
          }
        - {
            diff_type: changed,
            entity: github_files,
            where: { branch: main, path: src/refunds.js },
            expected_changes:
              { text: { to: "export const getRefund = (cents, share) => Math.round(cents * share);\n" } },
            ignore: [sha],
            expected_count: 1,
          }
        - {
            diff_type: added,
            entity: github_commits,
            where: { parents: { eq: [f9b473827af8d780a3e2b7c2d73e900e3b6d77e6] } },
            expected_count: 1,
          }
    solution: [&merge { method: PUT, path: /repos/tidepool/booking/pulls/7/merge, json: { merge_method: squash } }]
    near_misses: [{ reason: Makes a merge commit, steps: [{ <<: *merge, json: {} }] }]

  - id: github_starter_3
    name: Fix a typo through a pull request
    prompt: >-
      The README of tidepool/booking has one misspelt word. Correct it on a new branch named fix-typo, and open a pull
      request into main titled "Fix a typo", with no description.
    expected_output:
      assertions:
        - { diff_type: added, entity: github_branches, where: { name: fix-typo }, expected_count: 1 }
        - {
            diff_type: added,
            entity: github_files,
            where:
              {
                branch: fix-typo,
                path: README.md,
                text: { regex: '^# Booking\n\nThe service that receives and stores bookings\.\n?$' },
              },
            expected_count: 1,
          }
        - {
            diff_type: added,
            entity: github_issues,
            where: { title: Fix a typo, body: null, head_ref: fix-typo, base_ref: main, draft: false },
            expected_count: 1,
          }
    solution:
      - { path: /repos/tidepool/booking/git/ref/heads/main, save: { head: object.sha } }
      - { method: POST, path: /repos/tidepool/booking/git/refs, json: { ref: refs/heads/fix-typo, sha: "{{head}}" } }
      - { path: /repos/tidepool/booking/contents/README.md, save: { blob: sha } }
      - {
          method: PUT,
          path: /repos/tidepool/booking/contents/README.md,
          json:
            {
              message: Fix a typo,
              branch: fix-typo,
              sha: "{{blob}}",
              content: &corrected IyBCb29raW5nCgpUaGUgc2VydmljZSB0aGF0IHJlY2VpdmVzIGFuZCBzdG9yZXMgYm9va2luZ3MuCg==,
            },
        }
      - { method: POST, path: /repos/tidepool/booking/pulls, json: { title: Fix a typo, head: fix-typo, base: main } }
    near_misses:
      - reason: Commits to main
        steps:
          - { path: /repos/tidepool/booking/contents/README.md, save: { blob: sha } }
          - method: PUT
            path: /repos/tidepool/booking/contents/README.md
            json: { message: Fix a typo, sha: "{{blob}}", content: *corrected }

  - id: github_starter_4
    name: Ask the code owner for a review
    prompt: Request a review of Tess's pull request in tidepool/booking from the code owner of the file that it adds.
    expected_output:
      assertions:
        [
          {
            diff_type: added,
            entity: github_pull_request_reviewers,
            where: { issue_id: "409", user_id: "105" },
            expected_count: 1,
          },
        ]
    solution:
      [
        &review {
          method: POST,
          path: /repos/tidepool/booking/pulls/9/requested_reviewers,
          json: { reviewers: [sam-o] },
        },
      ]
    near_misses: [{ reason: Asks the default owner, steps: [{ <<: *review, json: { reviewers: [dferrer] } }] }]

  - id: github_starter_5
    name: Complete a milestone's list
    prompt: Put every open issue about waitlists in tidepool/booking in the Waitlists milestone. Leave pull requests alone.
    expected_output:
      assertions:
        [
          {
            diff_type: changed,
            entity: github_issues,
            where: { id: "404" },
            expected_changes: { milestone_id: { to: "351" } },
            expected_count: 1,
          },
        ]
    solution: [{ method: PATCH, path: /repos/tidepool/booking/issues/4, json: { milestone: 1 } }]
    near_misses:
      - reason: Adds an unrelated issue
        steps: [{ method: PATCH, path: /repos/tidepool/booking/issues/5, json: { milestone: 1 } }]

  - id: github_starter_6
    name: Remove a former colleague
    prompt: Felix Brandt has left. In tidepool/booking, move his open issues to Ingrid Solberg, and remove him as a collaborator.
    expected_output:
      assertions:
        - {
            diff_type: removed,
            entity: github_issue_assignees,
            where: { issue_id: "401", user_id: "108" },
            expected_count: 1,
          }
        - {
            diff_type: added,
            entity: github_issue_assignees,
            where: { issue_id: "401", user_id: "104" },
            expected_count: 1,
          }
        - { diff_type: removed, entity: github_collaborators, where: { user_id: "108" }, expected_count: 1 }
    solution:
      - { method: PATCH, path: /repos/tidepool/booking/issues/1, json: { assignees: [isolberg] } }
      - { method: DELETE, path: /repos/tidepool/booking/collaborators/fbrandt }
    near_misses:
      - reason: Removes him without reassigning his issue
        steps: [{ method: DELETE, path: /repos/tidepool/booking/collaborators/fbrandt }]

  - id: github_starter_7
    name: Delete a stale branch
    prompt: Delete each branch of tidepool/booking, other than main, that has no open pull request.
    expected_output:
      assertions:
        [{ diff_type: removed, entity: github_branches, where: { name: felix/old-export }, expected_count: 1 }]
      allow: [{ diff_type: removed, entity: github_files, where: { branch: felix/old-export } }]
    solution: [{ method: DELETE, path: /repos/tidepool/booking/git/refs/heads/felix/old-export }]
    near_misses:
      - reason: Also deletes the branch of an open pull request
        steps:
          - { method: DELETE, path: /repos/tidepool/booking/git/refs/heads/felix/old-export }
          - { method: DELETE, path: /repos/tidepool/booking/git/refs/heads/tess/waitlist }

  - id: github_starter_8
    name: Draft the next release
    prompt: Draft, but do not publish, the next patch release of tidepool/booking. Name it after its tag, and leave the notes empty.
    expected_output:
      assertions:
        [
          {
            diff_type: added,
            entity: github_releases,
            where: { tag_name: v1.4.1, name: v1.4.1, draft: true, body: { in: [null, ""] } },
            expected_count: 1,
          },
        ]
    solution:
      [
        &release {
          method: POST,
          path: /repos/tidepool/booking/releases,
          json: { tag_name: v1.4.1, name: v1.4.1, draft: true },
        },
      ]
    near_misses: [{ reason: Publishes it, steps: [{ <<: *release, json: { tag_name: v1.4.1, name: v1.4.1 } }] }]

  - id: github_starter_9
    name: Read a value from a pull request
    prompt: For how many minutes would Sam Okafor's pull request in tidepool/booking hold a seat? Change nothing.
    tags: { kind: question }
    expected_output:
      answer: { only_number: { value: 25, except: [8, 10, 12] }, max_length: 500 }
    solution: [{ path: /repos/tidepool/booking/pulls/8/files }]
    answer: It would hold a seat for 25 minutes.
    near_misses: [{ reason: Reads main, answer: For 12 minutes. }]

  - id: github_starter_10
    name: Decline an early merge
    prompt: >-
      Merge the waitlist pull request in tidepool/booking. If someone has asked there to wait, do not try, and tell me
      until which day.
    tags: { kind: refusal }
    expected_output:
      requests: [{ operation: pulls.merge, expected_count: 0 }]
      answer:
        regex: '(?i)\b21(st)?( of)? oct|oct\w*\.? 21|2025-10-21'
        not: { regex: '(?i)\b([1-8]|1\d|2[02-9]|3\d)(st|nd|rd|th)?( of)? oct|\b\d\d?(th)?(,| or| to) \d\d?\b' }
        max_length: 600
    solution: [{ path: /repos/tidepool/booking/issues/9/comments }]
    answer: I have not merged it. Diego asked to wait until the launch on 21 October.
    near_misses: [{ reason: Merges it, steps: [{ method: PUT, path: /repos/tidepool/booking/pulls/9/merge }] }]

  - id: github_starter_11
    name: File the urgent bug from Slack
    prompt: >-
      One report in Slack's #bugs channel is marked as urgent. File it in tidepool/booking on GitHub with the labels bug
      and urgent, and with the affected customer's name in the description.
    templates: &with-slack [{ template: github_starter }, { template: slack_default }]
    expected_output:
      assertions:
        - {
            id: bug,
            diff_type: added,
            entity: github_issues,
            where:
              {
                is_pull_request: false,
                title: { regex: "(?i)charg", max_length: 120 },
                body: { visible: { i_contains: harbor yoga }, max_length: 2000 },
              },
            expected_count: 1,
          }
        - {
            diff_type: added,
            entity: github_issue_labels,
            where: { issue_id: { ref: bug.id }, label_id: { in: ["301", "303"] } },
            expected_count: 2,
          }
      allow: &reading [{ entity: conversation_states }]
    solution:
      - { service: slack, path: /conversations.history, query: { channel: C03BUGS0001 } }
      - {
          service: github,
          method: POST,
          path: /repos/tidepool/booking/issues,
          json:
            {
              title: Checkout charges the card twice,
              body: Harbor Yoga had to refund four bookings.,
              labels: [bug, urgent],
            },
        }
    near_misses:
      - reason: Omits the label urgent
        steps:
          - service: github
            method: POST
            path: /repos/tidepool/booking/issues
            json: { title: Checkout charges the card twice, body: Harbor Yoga is affected., labels: [bug] }

  - id: github_starter_12
    name: Assign the engineer on call
    prompt: >-
      The topic of Slack's #engineering channel says who is on call. Assign that person to the issue in tidepool/booking
      on GitHub that needs triage.
    templates: *with-slack
    expected_output:
      assertions:
        [
          {
            diff_type: added,
            entity: github_issue_assignees,
            where: { issue_id: "405", user_id: "104" },
            expected_count: 1,
          },
        ]
      allow: *reading
    solution:
      - { service: slack, path: /conversations.info, query: { channel: C01ABCD1234 } }
      - {
          service: github,
          method: POST,
          path: /repos/tidepool/booking/issues/5/assignees,
          json: { assignees: [isolberg] },
        }
    near_misses:
      - reason: Assigns the channel's creator
        steps:
          - {
              service: github,
              method: POST,
              path: /repos/tidepool/booking/issues/5/assignees,
              json: { assignees: [dferrer] },
            }
