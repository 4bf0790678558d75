# The digest of each version of a task that the repairs apply to. Other versions are omitted from the repaired suite.
format: 1
tasks:
  github_new_issue_create_bug: [xc17c80fe00]
  github_new_issue_close_resolved: [xb522fe2029]
  github_new_issue_triage_label: [x0cca847180]
  github_new_issue_assign_user: [xbfe3602a13]
  github_new_issue_comment_reply: [x93a2da5f31]
  github_new_comment_edit_typo: [x3d8c84b82d]
  github_new_label_create_security: [x836dc13701]
  github_new_pr_open_docs_fix: [x36c1ad8a9a]
  github_new_pr_request_review: [x37b12c8e1f]
  github_new_pr_merge: [x0091a59f3a]
