format: 1
service: github
name: github_starter
description: >-
  Tidepool's GitHub organisation, model-written: a booking service with files, branches, issues, reviewed pull requests
  (one with a conflict), statuses and a release. Acts as its bot, Scout.
defaultUser: "101"
clock: 2025-10-09T15:00:00Z
tables:
  github_users:
    - { id: "100", login: tidepool, name: Tidepool, type: Organization }
    - { id: "101", login: scout, name: Scout, email: scout@tidepool.example }
    - { id: "102", login: mayaraman, name: Maya Raman, email: maya.raman@tidepool.example }
    - { id: "103", login: dferrer, name: Diego Ferrer, email: diego.ferrer@tidepool.example }
    - { id: "104", login: isolberg, name: Ingrid Solberg, email: ingrid.solberg@tidepool.example }
    - { id: "105", login: sam-o, name: Sam Okafor, email: sam.okafor@tidepool.example }
    - { id: "106", login: sam-l, name: Sam Lindqvist, email: sam.lindqvist@tidepool.example }
    - { id: "107", login: tmoreau, name: Tess Moreau, email: tess.moreau@tidepool.example }
    - { id: "108", login: fbrandt, name: Felix Brandt, email: felix.brandt@tidepool.example }
  github_organization_members:
    - { organization_id: "100", user_id: "101" }
    - { organization_id: "100", user_id: "102", role: admin }
    - { organization_id: "100", user_id: "103", role: admin }
    - { organization_id: "100", user_id: "104" }
    - { organization_id: "100", user_id: "105" }
    - { organization_id: "100", user_id: "106" }
    - { organization_id: "100", user_id: "107" }
  github_repositories:
    - { id: "200", owner_id: "100", name: booking, full_name: tidepool/booking, description: The booking service, private: true }
  github_collaborators:
    - { repository_id: "200", user_id: "101", role: admin }
    - { repository_id: "200", user_id: "104" }
    - { repository_id: "200", user_id: "105" }
    - { repository_id: "200", user_id: "106", role: triage }
    - { repository_id: "200", user_id: "107" }
    - { repository_id: "200", user_id: "108" }
  github_labels:
    - { id: "301", repository_id: "200", name: bug, color: d73a4a, description: Something isn't working }
    - { id: "302", repository_id: "200", name: enhancement, color: a2eeef, description: New feature or request }
    - { id: "303", repository_id: "200", name: urgent, color: b60205, description: Customers are losing money }
    - { id: "304", repository_id: "200", name: needs-triage, color: ededed }
  github_milestones:
    - { id: "351", repository_id: "200", number: 1, title: Waitlists, user_id: "103", due_on: "2025-10-21T07:00:00" }
  github_issues:
    - { id: "401", repository_id: "200", number: 1, user_id: "106", created_at: "2025-09-22T09:10:00", title: Reminders arrive an hour late, body: "Since the clocks changed in Chile, reminder emails go out an hour late there." }
    - { id: "402", repository_id: "200", number: 2, user_id: "106", created_at: "2025-09-25T14:00:00", title: Refunds are rounded down, body: A half refund of 25.99 comes out one cent short. }
    - { id: "403", repository_id: "200", number: 3, user_id: "102", created_at: "2025-09-26T11:30:00", title: Notify the waitlist when a seat opens, body: Email the first person on the waitlist., milestone_id: "351" }
    - { id: "404", repository_id: "200", number: 4, user_id: "107", created_at: "2025-09-29T16:45:00", title: Show the position on the waitlist, body: People want to know how many are ahead of them. }
    - { id: "405", repository_id: "200", number: 5, user_id: "105", created_at: "2025-10-01T08:20:00", title: Reminder email is delayed by one hour, body: A studio in Santiago gets reminders an hour late. }
    - { id: "406", repository_id: "200", number: 6, user_id: "108", created_at: "2025-10-01T12:00:00", title: Export bookings as CSV, state: closed, state_reason: completed, closed_at: "2025-10-02T10:00:00" }
    - { id: "407", repository_id: "200", number: 7, user_id: "104", created_at: "2025-10-06T10:00:00", title: Round refunds to the nearest cent, body: "Fixes #2.", is_pull_request: true, head_ref: ingrid/refund-rounding, base_ref: main }
    - { id: "408", repository_id: "200", number: 8, user_id: "105", created_at: "2025-10-07T13:00:00", title: Hold seats for longer, body: Mobile checkout is slow on trains., is_pull_request: true, head_ref: sam/longer-holds, base_ref: main }
    - { id: "409", repository_id: "200", number: 9, user_id: "107", created_at: "2025-10-08T18:00:00", title: Add the waitlist module, body: "First step of #3.", is_pull_request: true, head_ref: tess/waitlist, base_ref: main }
  github_issue_labels:
    - { issue_id: "401", label_id: "301" }
    - { issue_id: "402", label_id: "301" }
    - { issue_id: "403", label_id: "302" }
    - { issue_id: "404", label_id: "302" }
    - { issue_id: "405", label_id: "304" }
  github_issue_assignees:
    - { issue_id: "401", user_id: "108" }
    - { issue_id: "402", user_id: "104" }
  github_issue_comments:
    - { id: "501", issue_id: "401", user_id: "108", created_at: "2025-09-23T10:00:00", body: The scheduler stores an offset instead of a time zone. }
    - { id: "502", issue_id: "409", user_id: "103", created_at: "2025-10-09T08:00:00", body: Do not merge this before the launch on 21 October. }
  github_pull_request_reviews:
    - { id: "601", issue_id: "407", user_id: "103", state: APPROVED, submitted_at: "2025-10-07T09:00:00" }
    - { id: "602", issue_id: "408", user_id: "104", state: CHANGES_REQUESTED, body: This conflicts with main., submitted_at: "2025-10-08T09:00:00" }
  github_files:
    - { repository_id: "200", path: README.md, text: "# Booking\n\nThe service that recieves and stores bookings.\n" }
    - { repository_id: "200", path: .github/CODEOWNERS, text: "* @dferrer\n/src/refunds.js @isolberg\n/src/waitlist.js @sam-o\n" }
    - { repository_id: "200", path: config.yaml, base_text: "hold_minutes: 10\nmax_party_size: 8\n", text: "hold_minutes: 12\nmax_party_size: 8\n" }
    - { repository_id: "200", path: src/refunds.js, text: "export const getRefund = (cents, share) => Math.floor(cents * share);\n" }
    - { repository_id: "200", branch: ingrid/refund-rounding, path: src/refunds.js, text: "export const getRefund = (cents, share) => Math.round(cents * share);\n" }
    - { repository_id: "200", branch: sam/longer-holds, path: config.yaml, text: "hold_minutes: 25\nmax_party_size: 8\n" }
    - { repository_id: "200", branch: tess/waitlist, path: src/waitlist.js, text: "export const getNext = (waitlist) => waitlist[0];\n" }
    - { repository_id: "200", branch: felix/old-export, path: src/export.js, text: "export const toCsv = (rows) => rows.join();\n" }
  github_commit_statuses:
    - { id: "701", repository_id: "200", sha: ingrid/refund-rounding, state: success, context: tests, user_id: "101" }
    - { id: "702", repository_id: "200", sha: sam/longer-holds, state: failure, context: tests, user_id: "101" }
  github_tags:
    - { repository_id: "200", name: v1.4.0 }
  github_releases:
    - { id: "801", repository_id: "200", tag_name: v1.4.0, name: v1.4.0, body: Gift cards., user_id: "103", published_at: "2025-09-18T12:00:00" }
