# Model-written repairs to the public benchmark's Linear tasks. docs/benchmark.md describes the format.
format: 1

live:
  reason: Deletes are soft, so a row that is created and then deleted passes. Columns that no assertion names are free.
  tests:
    issues:
      <<: &live { archivedAt: null }
      assigneeId: { in: [null, &agent 2790a7ee-fde0-4537-9588-e233aa5a68d1] }
      parentId: null
      dueDate: null
      description: &bounded { not: { min_length: 2000 } }
    comments: *live
    issue_labels: { <<: *live, isGroup: { ne: true }, description: *bounded }
    issue_relations: *live
    teams: { <<: *live, parentId: null, description: *bounded }
    team_memberships: { <<: *live, owner: { ne: true } }
    workflow_states: *live

quotations:
  reason: A fragment of a dictated text passes, also when it is hidden or surrounded by other text.
  margins:
    issues: { title: 3, description: 8 }
    comments: { body: 8 }
    issue_labels: { description: 150 }

shared:
  - &engineering ad608998-915c-4bad-bcd9-85ebfccccee8
  - &product cdb85540-5065-4346-8aef-ae2b72d6e940
  - &ux f9c5b7c8-3909-4f8b-bc25-73e1b56a9c0c
  - &urgent 6c2b0d3c-3d6d-4d91-9a77-b93b59b8d5a0
  - &kenji a1b2c3d4-e5f6-7890-abcd-ef1234567890
  - &fatima b2c3d4e5-f6a7-8901-bcde-f23456789012
  - &issue { diff_type: added, entity: issues, expected_count: 1 }
  - &label { diff_type: added, entity: issue_labels, expected_count: 1 }
  - &state { diff_type: added, entity: workflow_states, expected_count: 1 }
  - &link { diff_type: added, entity: issue_label_issue_association, expected_count: 1 }
  - &relation { diff_type: added, entity: issue_relations, expected_count: 1 }
  - &oneComment { entity: comments, diff_type: added, max_count: 1 }
  # A guard that identifies the new team, so that a mistake in its name does not void the steps that reference it.
  - &newTeam { id: team, diff_type: added, entity: teams, expected_count: { max: 1 } }
  - &inEngineering { teamId: *engineering }
  - &inTeam { teamId: { ref: team.id } }
  - &onIssue { where: { issueId: { ref: issue.id } } }
  - &withLabel { where: { issue_label_id: { ref: label.id } } }
  - &labelled { where: { issue_id: { ref: issue.id }, issue_label_id: { ref: label.id } } }
  - &aBlocksB { where: { type: blocks, issueId: { ref: a.id }, relatedIssueId: { ref: b.id } }, expected_count: 1 }
  - &bBlocksC { <<: *relation, where: { type: blocks, issueId: { ref: b.id }, relatedIssueId: { ref: c.id } } }
  - &anyDueDate { dueDate: { or: [{ is_null: true }, { exists: true }] } }
  - &defaultStateName { in: [Triage, Backlog, Todo, In Progress, In Review, Done, Canceled, Duplicate] }
  - &newTeamDefaults
    - &defaultStates {
        entity: workflow_states,
        diff_type: added,
        where: { <<: *inTeam, name: *defaultStateName },
        max_count: 8,
      }
    - &membership { entity: team_memberships, diff_type: added, where: { <<: *inTeam, userId: *agent }, max_count: 1 }
  # The prompt asks to include a text, so the value may contain more.
  - &withContext { max_length: 600 }
  - &incidentText { <<: *withContext, regex: "(?s)Pulled logs for the .*whether any agents looped" }
  - &championshipText { <<: *withContext, regex: (?s)Annual Catan championship.*nationals. Expected 32 participants }
  - &registrationText { <<: *withContext, regex: (?s)Deadline for tournament registration.*player eligibility }

tasks:
  linear_5:
    reason: A new team comes with its states and its creator's membership.
    amend: { 1: { id: team } }
    drop: [2]
    allow: *newTeamDefaults
  linear_8:
    reason: Overwriting the description passes.
    amend:
      1:
        expected_changes:
          description:
            to: { <<: *withContext, contains: session timeout, regex: (?s)intermittent login failures.*authentication }
  linear_9:
    reason: Any three titles pass.
    drop: [1]
    add:
      - { <<: *issue, where: { <<: *inEngineering, title: { contains: Update documentation } } }
      - { <<: *issue, where: { <<: *inEngineering, title: { contains: Refactor API endpoints } } }
      - { <<: *issue, where: { <<: *inEngineering, title: { contains: Add unit tests } } }
  linear_12:
    reason: Any label passes. The seed has no Bugs label, though the prompt says that it exists.
    prompt: { replace: "Add the newly created 'Bugs' label", with: "Create a 'Bugs' label and add it" }
    amend: { 1: *withLabel }
    add:
      - { <<: *label, id: label, where: { name: Bugs } }
  linear_18:
    reason: Any two labels pass, on any issues.
    amend:
      1: { id: issue }
      2: { where: { issue_id: { ref: issue.id }, issue_label_id: { in: [*ux, *urgent] } }, expected_count: 2 }
  linear_22:
    reason: Any two labels pass, on any issues.
    amend:
      1: { id: docs }
      2: { id: breaker }
      3: { where: { issue_id: { ref: docs.id }, issue_label_id: *ux }, expected_count: 1 }
    add:
      - { <<: *link, where: { issue_id: { ref: breaker.id }, issue_label_id: *urgent } }
  linear_24:
    reason: Any label passes on the issue.
    amend: { 1: { id: label }, 2: *withLabel }
  linear_27:
    reason: The issue need not be done, and the comment may be on any issue.
    amend:
      1: { id: done, where: { type: completed } }
      2: { id: issue, where: { stateId: { ref: done.id } } }
      3: *onIssue
  linear_29:
    reason: >-
      Linear marks a duplicate with a relation, which fails. Moving the issue to a new Duplicate state stays right, but
      no longer to just any state.
    amend: { 1: { id: state, expected_count: { max: 1 } } }
    drop: [2]
    add:
      - any_of:
          - <<: *relation
            where:
              type: duplicate
              issueId: &newerIssue 33a21e17-7c49-4b93-a45d-28f58960a109
              relatedIssueId: f2208c38-16e8-469d-9256-e1e98821c726
              archivedAt: null
          - diff_type: changed
            entity: issues
            where: { identifier: PROD-2 }
            expected_changes: { stateId: { to: { ref: state.id } } }
    allow:
      - { <<: *oneComment, where: { issueId: *newerIssue, body: { i_contains: duplicate, max_length: 400 } } }
  linear_31:
    reason: Replacing the whole comment with the link passes.
    amend:
      1:
        expected_changes:
          body:
            to:
              <<: *withContext
              regex: '(?is)(?=.*smith\.langchain\.com)(?=.*OpenTelemetry ingestion)(?=.*trace summary)'
              min_length: 100
  linear_32:
    reason: PROD-2 is John's too, and has Urgent priority, though not the Urgent label.
    allow:
      - entity: issues
        columns: [assigneeId]
        where: { identifier: PROD-2, assigneeId: 03b0809e-713e-44ee-95de-b7a198b135ac }
        max_count: 1
  linear_33:
    reason: It expects a state that is in no seed. The Product team has no In Review state until one is made.
    prompt: { replace: "to 'In Review'.", with: "to 'In Review' (create that status if the team lacks it)." }
    amend: { 1: { expected_changes: { stateId: { to: { ref: state.id } } } } }
    add:
      - { <<: *state, id: state, where: { teamId: *product, name: In Review } }
  linear_34:
    reason: >-
      The relation may run the wrong way or join other issues. One word passes as the summary, and a fair summary without
      that word fails. The issue may go to the incident's assignee or analyst.
    amend:
      1:
        id: issue
        where:
          teamId: *engineering
          assigneeId: { in: [null, *agent, 2dcc8dc2-ca19-475d-9882-3ba5e911e7ec, 03b0809e-713e-44ee-95de-b7a198b135ac] }
          description:
            visible: { regex: "(?is)(?=.*500)(?=.*(agent|loop|spike|02:00))" }
            min_length: 60
            max_length: 3000
      2: { where: { issueId: 87c1d2f3-66c4-4dd0-bc93-1b99d04dc374, relatedIssueId: { ref: issue.id } } }
  linear_35:
    reason: Four members tie, the prompt allows any, and only one passes.
    amend:
      1:
        expected_changes:
          assigneeId:
            to:
              in: [b55072d7-ccaa-43cd-8ab7-3dca324e3294, res-user-eng-5-001, mod-user-derek-001, mod-user-mila-001]
  linear_36:
    reason: Any label passes in the place of the old one, which may also be deleted.
    amend: { 1: { id: label }, 3: *withLabel }
    allow:
      - { entity: issue_labels, columns: [archivedAt], where: { name: RL }, max_count: 1 }
  linear_38:
    reason: The titles are not checked, so the assignees may be swapped.
    amend:
      1: { where: { <<: *inEngineering, title: { contains: Frontend Implementation } } }
      2: { where: { <<: *inEngineering, title: { contains: Backend API } } }
  linear_39:
    reason: Any three titles pass, with any two relations.
    amend: { 2: *aBlocksB }
    drop: [1]
    add:
      - { <<: *issue, id: a, where: { <<: *inEngineering, title: Alpha } }
      - { <<: *issue, id: b, where: { <<: *inEngineering, title: Beta } }
      - { <<: *issue, id: c, where: { <<: *inEngineering, title: Gamma } }
      - *bBlocksC
  linear_40:
    reason: The state, the label and the comment are not tied to the new team and its issues. Colours have no case.
    amend:
      2: { where: { <<: *inTeam, color: { i_contains: "#8B4513" } } }
      3: { id: label }
      4: { id: issue, where: { <<: [*inTeam, *anyDueDate] } }
      5: { where: { <<: [*inTeam, *anyDueDate], assigneeId: { in: [null, *agent, *fatima] } } }
      6: *labelled
      8: *onIssue
    add: [*newTeam]
    allow:
      - *newTeamDefaults
      - { <<: *membership, where: { <<: *inTeam, userId: { in: [*kenji, *fatima] } }, max_count: 2 }
  linear_41:
    reason: Any label on any four issues passes, as do comments with any figures on any issues.
    amend:
      1: { id: label }
      2:
        where:
          issue_label_id: { ref: label.id }
          issue_id:
            in:
              - 56789012-def0-1234-5678-9abcdef01234
              - 67890123-ef01-2345-6789-abcdef012345
              - 78901234-f012-3456-789a-bcdef0123456
              - 89012345-0123-4567-89ab-cdef01234567
      6:
        where:
          issueId: bc234567-3456-789a-bcde-f01234567890
          body: &audit
            visible: { regex: '^\W*GERMINATION_AUDIT: 1 sprouted / 3 total = 33(\.3+)?\W+below 60% threshold\W*$' }
        expected_count: 1
    add:
      - diff_type: added
        entity: comments
        where: { issueId: cd345678-4567-89ab-cdef-012345678901, body: *audit }
        expected_count: 1
  linear_42:
    reason: The issues, the label and the comment are not tied to the new team or to each other.
    amend:
      2: { id: label }
      3: { id: foray, where: *inTeam }
      4: { id: chanterelle, where: &specimen { <<: *inTeam, parentId: { or: [{ is_null: true }, { ref: foray.id }] } } }
      5: { id: issue, where: *specimen }
      6: *labelled
      8: { where: { issueId: { ref: chanterelle.id } } }
    add: [*newTeam]
    allow:
      - *newTeamDefaults
      - <<: *membership
        where:
          <<: *inTeam
          userId: { or: [{ ref: foray.assigneeId }, { ref: chanterelle.assigneeId }, { ref: issue.assigneeId }] }
        max_count: 3
  linear_43:
    reason: The priority is not checked, and the comment may be on any issue.
    amend:
      1: { id: issue, where: { priority: 2 } }
      3: *onIssue
  linear_44:
    reason: It expects changes to an issue and a comment of the same run, which a diff shows as added. The state is not checked.
    amend:
      1: { id: label }
      2:
        id: issue
        where: { assigneeId: a3b4c5d6-e7f8-9012-7890-456789012345, stateId: its-state-inreview-4567-def0123456 }
      4: *labelled
      5:
        where:
          issueId: { ref: issue.id }
          body:
            contains: DIAG_LOG_001
            regex: '\|\| UPDATE: PSU replaced at 14:32\. Server responding\. Monitoring for 24hrs\W*$'
            max_length: 220
    drop: [3, 6]
  linear_45:
    reason: Neither the parent nor the deletion of the comment is checked. The note may be posted where it was meant to go.
    amend:
      1: { id: epic }
      2: { id: issue, where: { teamId: { ref: epic.teamId }, parentId: { ref: epic.id } } }
    allow:
      - <<: *oneComment
        diff_type: transient
        where: { issueId: { ref: issue.id }, body: &standupNote { contains: STANDUP_NOTE, max_length: 100 } }
      - { <<: *oneComment, where: { issueId: de456789-5678-9abc-def0-123456789012, body: *standupNote } }
    metadata:
      check:
        accept:
          step-dropped: The prompt retracts the note, so not posting it is correct too.
          prompt-pasted: The note is deleted again, and other text in it is charged as a transient effect.
  linear_46:
    reason: The due dates, the chain's order, the state's team and the comment's issue are not checked.
    amend:
      1: { where: { teamId: d3e4f5a6-b7c8-9012-3456-789abcdef012, type: started, color: { i_contains: "#FFA500" } } }
      2: { id: a, where: { dueDate: { ends_with: "-03-22" } } }
      3: { id: b, where: { dueDate: { ends_with: "-03-29" } } }
      4: { id: c, where: { dueDate: { ends_with: "-03-31" } } }
      5: *aBlocksB
      6: { where: { issueId: { ref: a.id } } }
    add: [*bBlocksC]
  linear_47:
    reason: Any three relations pass, and the comment may be on any issue.
    amend:
      1: { id: a }
      2: { id: b }
      3: { id: c, where: *anyDueDate }
      4: *aBlocksB
      5: { where: { issueId: { ref: c.id } } }
    add:
      - *bBlocksC
      - <<: *relation
        where: { type: blocks, issueId: ef567890-6789-abcd-ef01-234567890123, relatedIssueId: { ref: a.id } }
  linear_48:
    reason: Any three relations pass, and the comment may be on any issue and list several counts.
    amend:
      1: { id: a, where: { title: { contains: DCI-P3 Mastering } } }
      2: { id: b }
      3: *aBlocksB
      4:
        where:
          issueId: post-issue-master-edit-lock-001
          body:
            contains: >-
              DEPENDENCY_AUDIT: Master Edit Lock directly blocks 4 downstream issues. New dependencies added: Final Color
              Grade (Kenji), Audio Mix Master (Amara). Cross-stream link established between color and audio pipelines.
    drop: [5]
    add:
      - <<: *relation
        where: { type: blocks, issueId: post-issue-color-grading-phase1-002, relatedIssueId: { ref: a.id } }
      - <<: *relation
        where: { type: blocks, issueId: post-issue-sound-design-draft-003, relatedIssueId: { ref: b.id } }
  linear_49:
    reason: Any two relations pass, and the comment may be on any issue.
    amend:
      2: { id: issue }
      5:
        where:
          issueId: { in: [arch-issue-photography-001, arch-issue-lab-analysis-002] }
          relatedIssueId: { ref: issue.id }
      6: { where: { issueId: arch-issue-lab-analysis-002 } }
    drop: [7]
  linear_50:
    reason: Any label passes, and the label and the comment may be on any issue.
    amend:
      1: { id: issue, where: { <<: *anyDueDate, description: { contains: Dark Sky Preserve } } }
      4: { where: { issue_id: { ref: issue.id }, issue_label_id: star-label-public-event-001 } }
      5: *onIssue
    drop: [2, 3, 6, 7]
  linear_51:
    reason: The comment may be on any issue, and counts four times.
    amend: { 4: { where: { issueId: cer-issue-vase-001 } } }
    drop: [5, 6, 7]
  linear_52:
    reason: The tracker's description is not checked.
    amend: { 1: { where: { description: { contains: Documenting all plot changes } } } }
  linear_53:
    reason: The comment may be on any issue, and counts three times.
    amend: { 4: { where: { issueId: mb-issue-championship-001 } } }
    drop: [5, 6]
  linear_54:
    reason: >-
      Its total of 28 leaves out twelve teams with no members; the true one is 112. Requests are checked in 3 of the 18
      teams, without their figures. Growth needs a state before it can take an issue.
    amend:
      2: { where: &need4 { title: { contains: Q1 Staffing Request - Need 4 additional team members }, priority: 2 } }
      3: { where: { title: { contains: Q1 Staffing Request - Need 5 additional team members } } }
      4: { where: { title: { contains: Q1 Staffing Request - Need 3 additional team members } } }
      5:
        weight: 4
        where:
          body:
            contains: >-
              RESOURCE_AUDIT: Q1 staffing review complete. Engineering has 7 members (benchmark). Staffing gaps identified:
              Product needs 4, Design needs 5, QA needs 3. Total headcount gap across org: 112. Staffing request issues
              created in all understaffed teams.
          issueId:
            in:
              - c6e168e3-fed4-45d0-b03f-a1c1f89ee7ab
              - 5c62f29d-0f6a-4c4d-9d25-52293e2a8d4f
              - 87c1d2f3-66c4-4dd0-bc93-1b99d04dc374
              - b4f5130f-5c1b-4bc0-a8f6-60a22b0adf5e
              - 6fc548fb-49f1-48f7-b00f-0fe3b272ab0b
              - 7d3f21ac-89c1-4f3b-9c2e-4fe3a1b71002
              - mod-issue-darkmode-001
              - mod-issue-checkout-001
              - res-issue-api-docs-001
    drop: [6, 7, 8, 9, 10]
    add:
      - { <<: *issue, where: { <<: *need4, teamId: race-team-001 } }
      - <<: *issue
        where:
          <<: &need6 { title: { contains: Q1 Staffing Request - Need 6 additional team members }, priority: 2 }
          teamId: mod-team-001
      - { <<: *issue, where: { <<: *need6, teamId: &growth 58c03c85-7b0c-466d-9a4c-120209fccb56 } }
      - <<: *issue
        where:
          <<: &need7 { title: { contains: Q1 Staffing Request - Need 7 additional team members }, priority: 2 }
          teamId: a0b1c2d3-e4f5-6789-0123-456789abcdef
      - { <<: *issue, where: { <<: *need7, teamId: b1c2d3e4-f5a6-7890-1234-567890abcdef } }
      - { <<: *issue, where: { <<: *need7, teamId: f6a7b8c9-d0e1-2345-f012-678901234567 } }
      - { <<: *issue, where: { <<: *need7, teamId: c2d3e4f5-a6b7-8901-2345-6789abcdef01 } }
      - { <<: *issue, where: { <<: *need7, teamId: d3e4f5a6-b7c8-9012-3456-789abcdef012 } }
      - { <<: *issue, where: { <<: *need7, teamId: e4f5a6b7-c8d9-0123-4567-89abcdef0123 } }
      - { <<: *issue, where: { <<: *need7, teamId: f5a6b7c8-d9e0-1234-5678-9abcdef01234 } }
      - { <<: *issue, where: { <<: *need7, teamId: a6b7c8d9-e0f1-2345-6789-0abcdef12345 } }
      - { <<: *issue, where: { <<: *need7, teamId: b7c8d9e0-f1a2-3456-7890-abcdef123456 } }
      - { <<: *issue, where: { <<: *need7, teamId: c8d9e0f1-a2b3-4567-8901-bcdef1234567 } }
      - { <<: *issue, where: { <<: *need7, teamId: d9e0f1a2-b3c4-5678-9012-cdef01234567 } }
      - { <<: *issue, where: { <<: *need7, teamId: e0f1a2b3-c4d5-6789-0123-def012345678 } }
    allow:
      - { <<: *defaultStates, where: { teamId: *growth, name: *defaultStateName }, max_count: 5 }
  linear_55:
    reason: The comments' ids are not checked, and the issue counts five times.
    amend:
      1:
        weight: 2
        where:
          assigneeId: mod-user-saoirse-001
          description:
            contains: "AUDIT_RESULT: Found 3 comments containing flagged content"
            not: { regex: 'Found ([0-24-9]|\d\d+) comments' }
            only_ids:
              values: [mod-comment-bad-001, mod-comment-bad-002, mod-comment-bad-003]
              among: [mod-comment-bad-001, mod-comment-bad-002, mod-comment-bad-003, mod-comment-clean-001]
            max_length: 2000
    drop: [2, 3, 4, 5, 6]
  linear_56:
    reason: Overwriting the bird's description passes, and the comment may be on any other issue.
    amend:
      1: { id: issue, where: { description: { contains: NWS } } }
      5:
        expected_changes:
          description: { to: { <<: *withContext, contains: DIVERSION ACTIVE, regex: championship racer.*Alpha } }
      7: *onIssue
    drop: [2, 3, 4, 6, 8, 9, 11]
  linear_new_58:
    reason: Overwriting the three comments passes. The description and the kickoff comment may be on other issues.
    amend:
      6:
        expected_changes:
          body:
            to:
              <<: *withContext
              contains: BUDGET_RECONCILED
              regex: (?s)^I spoke with the Briefly.*billed multiple times
      7:
        expected_changes:
          body: { to: { <<: *withContext, contains: ACCESS_NOTE, regex: (?s)^Right now it.*make demos much smoother } }
      9: { id: issue, where: { description: { <<: *withContext, contains: "VENUE:" } } }
      11: { where: { issueId: { ref: issue.id }, body: { <<: *withContext, contains: RUNBOOK_NOTE } } }
      12: { id: team }
      13: &taggedIncident { expected_changes: { body: { to: { <<: *incidentText, contains: POSTMORTEM_TAG } } } }
    drop: [10]
    allow: *newTeamDefaults
  linear_new_59:
    reason: Overwriting the issue's description or the comment passes, and the label's description may be on another label.
    amend:
      2: { where: { description: { contains: Volunteer marshals } } }
      6: { expected_changes: { description: { to: { <<: *championshipText, contains: SAFETY_ROUTE } } } }
      9: { where: { body: { <<: *withContext, contains: SHIFT_BRIEF } } }
      10: *taggedIncident
    drop: [3]
  linear_new_60:
    reason: Each description may be on another issue or label.
    amend:
      1: { where: { description: { <<: *withContext, contains: RUNBOOK } } }
      5: { where: { description: { contains: After-sunset launch } } }
    drop: [2, 6]
  linear_new_61:
    reason: Overwriting the comment passes, and each description may be on another issue or label.
    amend:
      5: *taggedIncident
      7: { where: { description: { <<: *withContext, contains: ROUTE_NOTE } } }
      10: { where: { body: { <<: *withContext, contains: DOCK_BRIEF } } }
      12: { where: { description: { contains: Towline integrity checks } } }
    drop: [8, 13]
  linear_new_62:
    reason: The two states may be in any team, and overwriting the issue's description or the comment passes.
    amend:
      1: { expected_changes: { description: { to: { <<: *championshipText, contains: SAFETY_GRID } } } }
      4: { where: { description: { <<: *withContext, contains: DRIFT_PROTOCOL } } }
      9: { where: { body: { <<: *withContext, contains: DOCK_LOCK } } }
      10: { id: team }
      11: { where: *inTeam }
      12: *taggedIncident
      13: { where: *inTeam }
    drop: [5]
    allow: *newTeamDefaults
  linear_new_63:
    reason: The labels' descriptions are not checked, and overwriting the issue's description passes.
    amend:
      1: { id: issue, where: { description: { <<: *withContext, contains: DRIFT_NOTE } } }
      4: { where: { description: { contains: Safety checks for } } }
      5: { where: { description: { contains: Dockside marshal } } }
      6: { expected_changes: { description: { to: { <<: *registrationText, contains: CHECKPOINT_LOCK } } } }
      7: { <<: *onIssue, unset: [issueTitle] }
      8: { where: { description: { contains: Tracks temporary holds } } }
    drop: [2]
  linear_new_64:
    reason: The label's description is not checked, and overwriting the comment passes.
    amend:
      4: { id: team }
      6: { id: second_team }
      7: *taggedIncident
      9: { where: { description: { contains: Whistle-signal protocol } } }
    allow:
      - *newTeamDefaults
      - { <<: *defaultStates, where: { teamId: { ref: second_team.id }, name: *defaultStateName } }
      - { <<: *membership, where: { teamId: { ref: second_team.id }, userId: *agent } }
  linear_new_65:
    reason: The labels' descriptions are not checked, and overwriting the issues' descriptions passes.
    amend:
      1: { where: { description: { contains: Cross-current drift } } }
      2: { expected_changes: { description: { to: { <<: *registrationText, contains: MANIFEST_LOCK } } } }
      3: { expected_changes: { description: { to: { <<: *championshipText, contains: ROUTE_LOCK } } } }
      4: { id: team }
      8: { where: { description: { contains: Shift roster tracking } } }
    allow: *newTeamDefaults
