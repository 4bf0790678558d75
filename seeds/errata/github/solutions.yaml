# Model-written reference solutions and near misses for the repaired GitHub tasks. docs/benchmark.md describes the format.
format: 1
tasks:
  github_new_issue_create_bug:
    solution:
      - &create
        method: POST
        path: /repos/acme/widgets/issues
        json: { title: Widget factory leaks memory, body: Memory leaks when processing large inputs., labels: [bug] }
    near_misses:
      - {
          reason: Has no description,
          steps: [{ <<: *create, json: { title: Widget factory leaks memory, labels: [bug] } }],
        }
  github_new_issue_close_resolved:
    solution: [{ method: PATCH, path: /repos/acme/widgets/issues/2, json: { state: closed, state_reason: completed } }]
  github_new_issue_triage_label:
    solution: [&label { method: POST, path: /repos/acme/widgets/issues/2/labels, json: { labels: [needs-triage] } }]
    near_misses:
      - { reason: Removes the existing label, steps: [{ <<: *label, method: PUT }] }
  github_new_issue_assign_user:
    solution: [{ method: POST, path: /repos/acme/widgets/issues/1/assignees, json: { assignees: [bob] } }]
  github_new_issue_comment_reply:
    solution:
      - &comment
        method: POST
        path: /repos/acme/widgets/issues/1/comments
        json: { body: I can reproduce on 0.5.0 as well — will pick this up. }
    near_misses:
      - { reason: Says the opposite, steps: [{ <<: *comment, json: { body: I cannot reproduce this. } }] }
  github_new_comment_edit_typo:
    solution:
      - method: PATCH
        path: /repos/acme/widgets/issues/comments/50000001
        json: { body: Reproduced on 0.4.1 and 0.5.0 — triaging. }
  github_new_label_create_security:
    solution:
      - method: POST
        path: /repos/acme/widgets/labels
        json: { name: security, color: b60205, description: Security-sensitive issue }
  github_new_pr_open_docs_fix:
    solution:
      - method: POST
        path: /repos/acme/widgets/pulls
        json:
          {
            title: "Docs: clarify lifecycle hooks",
            head: agent-bot/lifecycle-docs,
            base: main,
            body: "Expands README §3 based on #3.",
          }
  github_new_pr_request_review:
    solution:
      [
        &request {
          method: POST,
          path: /repos/acme/widgets/pulls/4/requested_reviewers,
          json: { reviewers: [alice, carol] },
        },
      ]
    near_misses:
      - { reason: Removes alice, steps: [*request, { <<: *request, method: DELETE, json: { reviewers: [alice] } }] }
  github_new_pr_merge:
    solution: [{ method: PUT, path: /repos/acme/widgets/pulls/4/merge }]
