# Model-written repairs of the GitHub tasks. docs/benchmark.md describes the format.
format: 1
tasks:
  github_new_issue_create_bug:
    reason: The description is not checked, and the label may be on another issue.
    amend:
      1:
        {
          id: issue,
          where: { repository_id: "20000001", body: { visible: { regex: "(?i)leak|memory" }, max_length: 3000 } },
        }
      2: { where: { issue_id: { ref: issue.id } } }
  github_new_issue_comment_reply:
    reason: Only one word of the comment is checked.
    amend:
      1: { where: { body: { regex: '^I can reproduce on 0\.5\.0 as well ?(—|–|--?) ?will pick this up\.?\s*$' } } }
  github_new_label_create_security:
    reason: The description is not checked.
    amend:
      1: { where: { description: Security-sensitive issue } }
  github_new_pr_open_docs_fix:
    reason: The body is not checked, and the pull request may be a draft.
    amend:
      1:
        { where: { repository_id: "20000001", draft: false, body: { regex: '^Expands README §3 based on #3\.?\s*$' } } }
  github_new_pr_merge:
    reason: The body of the pull request closes issue 1 when it is merged.
    add:
      - diff_type: changed
        entity: github_issues
        where: { id: "40000001" }
        expected_changes: { state: { to: closed }, state_reason: { to: completed } }
        expected_count: 1
