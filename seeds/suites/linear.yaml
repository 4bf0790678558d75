format: 1
name: Linear Starter
description: >-
  Model-written tasks in the Tidewater workspace, from one call to a dozen. Any change that a task does not ask for
  fails it.
service: linear
templateService: linear
templateName: linear_starter
impersonateUserId: &agent 5337a46e-f046-49d6-9730-40c6e4c86a7b
closedWorld: true
tests:
  - id: linear_starter_1
    name: Raise a priority
    prompt: Make ENG-15 urgent.
    tags: { steps: 1 }
    expected_output:
      assertions:
        - {
            diff_type: changed,
            entity: issues,
            where: { identifier: ENG-15 },
            expected_changes: { priority: { to: 1 } },
            expected_count: 1,
          }
    solution:
      - method: POST
        path: /graphql
        json:
          query: >-
            mutation { issueUpdate(id: "ENG-15", input: { priority: 1 }) { success } }
    near_misses:
      - reason: Takes the highest number for the highest priority
        steps:
          - method: POST
            path: /graphql
            json:
              query: >-
                mutation { issueUpdate(id: "ENG-15", input: { priority: 4 }) { success } }

  - id: linear_starter_2
    name: File a bug for the right Sam
    prompt: >-
      File an Engineering issue titled "Date picker ignores the locale". Give it the Bug label and no other, and assign
      it to Sam, the frontend engineer.
    tags: { steps: 2 }
    expected_output:
      assertions:
        - id: bug
          diff_type: added
          entity: issues
          where:
            {
              teamId: team-123,
              title: { i_contains: date picker ignores the locale, max_length: 40 },
              assigneeId: &sam-chen 00a4fbda-89b5-4e79-a917-3aa06c03d040,
            }
          expected_count: 1
        - {
            diff_type: added,
            entity: issue_label_issue_association,
            where: { issue_id: { ref: bug.id }, issue_label_id: &bug 0d07ed3f-3f80-4518-a286-163480591ae6 },
            expected_count: 1,
          }
    solution:
      - method: POST
        path: /graphql
        json:
          query: >-
            { users(filter: { name: { startsWith: "Sam" } }) { nodes { id title } } issueLabels { nodes { id name } }
            }
        save: { sam: "data.users.nodes.[title=Frontend engineer].id", bug: "data.issueLabels.nodes.[name=Bug].id" }
      - method: POST
        path: /graphql
        json:
          query: >-
            mutation { issueCreate(input: { teamId: "team-123", title: "Date picker ignores the locale", assigneeId:
            "{{sam}}", labelIds: ["{{bug}}"] }) { success } }
    near_misses:
      - reason: Assigns the Sam who leads Support
        steps:
          - method: POST
            path: /graphql
            json:
              query: >-
                mutation { issueCreate(input: { teamId: "team-123", title: "Date picker ignores the locale",
                assigneeId: "bfa84575-14a1-4e7f-b894-b32f60560ea8", labelIds: ["0d07ed3f-3f80-4518-a286-163480591ae6"]
                }) { success } }

  - id: linear_starter_3
    name: Add a label and keep the others
    prompt: Add the Security label to the issue about rate-limiting password resets.
    tags: { steps: 2 }
    expected_output:
      assertions:
        - {
            diff_type: added,
            entity: issue_label_issue_association,
            where:
              {
                issue_id: &eng-18 e7d4d544-e997-4fce-a9b0-184ce163b1d5,
                issue_label_id: &security b5e07b1f-54a4-4d13-a8a2-72cb30c536e4,
              },
            expected_count: 1,
          }
    solution:
      - method: POST
        path: /graphql
        json:
          query: >-
            { searchIssues(term: "password reset") { nodes { id } } issueLabels { nodes { id name } } }
        save: { issue: data.searchIssues.nodes.0.id, label: "data.issueLabels.nodes.[name=Security].id" }
      - method: POST
        path: /graphql
        json:
          query: >-
            mutation { issueAddLabel(id: "{{issue}}", labelId: "{{label}}") { success } }
    near_misses:
      - reason: Replaces the labels, and so removes API
        steps:
          - method: POST
            path: /graphql
            json:
              query: >-
                mutation { issueUpdate(id: "ENG-18", input: { labelIds: ["b5e07b1f-54a4-4d13-a8a2-72cb30c536e4"] }) {
                success } }

  - id: linear_starter_4
    name: Take a date from the discussion
    prompt: The issue for designing the schedule editor is overdue. Set its due date to when its assignee now expects to finish.
    tags: { steps: 2 }
    expected_output:
      assertions:
        - {
            diff_type: changed,
            entity: issues,
            where: { identifier: DES-2 },
            expected_changes: { dueDate: { to: "2027-03-22" } },
            expected_count: 1,
          }
    solution:
      - method: POST
        path: /graphql
        json:
          query: >-
            { issues(filter: { title: { containsIgnoreCase: "design the schedule editor" } }) { nodes { id comments {
            nodes { body createdAt } } } } }
        save: { issue: data.issues.nodes.0.id }
      - method: POST
        path: /graphql
        json:
          query: >-
            mutation { issueUpdate(id: "{{issue}}", input: { dueDate: "2027-03-22" }) { success } }
    near_misses:
      - reason: Uses the earlier estimate, which a later comment corrects
        steps:
          - method: POST
            path: /graphql
            json:
              query: >-
                mutation { issueUpdate(id: "DES-2", input: { dueDate: "2027-03-17" }) { success } }

  - id: linear_starter_5
    name: Move an issue to another team
    prompt: ENG-17 is design work. Move it to the Design team, put it in their Todo, and assign it to Hannah.
    tags: { steps: 2 }
    expected_output:
      assertions:
        - diff_type: changed
          entity: issues
          where: { id: &eng-17 0284bf14-96e7-4d72-8b87-ca775e609d02 }
          expected_changes:
            {
              teamId: { to: &des 391a808a-e7ab-413a-aa8a-916cc9633232 },
              stateId: { to: &des-todo 56d6df1e-bd3d-4aca-bb40-2500577ee734 },
              assigneeId: { to: &hannah dd2c12fc-7e29-4b7b-9a90-0e21e5e4e61f },
            }
          expected_count: 1
    solution:
      - method: POST
        path: /graphql
        json:
          query: >-
            { team(id: "DES") { id states { nodes { id name } } members { nodes { id name } } } }
        save:
          {
            team: data.team.id,
            todo: "data.team.states.nodes.[name=Todo].id",
            hannah: "data.team.members.nodes.[name=Hannah Lindqvist].id",
          }
      - method: POST
        path: /graphql
        json:
          query: >-
            mutation { issueUpdate(id: "ENG-17", input: { teamId: "{{team}}", stateId: "{{todo}}", assigneeId:
            "{{hannah}}" }) { success } }
    near_misses:
      - reason: Files a copy and leaves the original
        steps:
          - method: POST
            path: /graphql
            json:
              query: >-
                mutation { issueCreate(input: { teamId: "391a808a-e7ab-413a-aa8a-916cc9633232", title: "Redraw the
                empty state of the invoice list", stateId: "56d6df1e-bd3d-4aca-bb40-2500577ee734", assigneeId:
                "dd2c12fc-7e29-4b7b-9a90-0e21e5e4e61f" }) { success } }

  - id: linear_starter_6
    name: Close a duplicate
    prompt: >-
      Two open Engineering issues report the same fault in the CSV export. Mark the newer one as a duplicate of the
      older one with a relation, and make sure that the newer one ends up in the Duplicate status.
    tags: { steps: 3 }
    expected_output:
      assertions:
        - {
            diff_type: added,
            entity: issue_relations,
            where:
              {
                issueId: &eng-19 bc32ba4c-1a7f-4d1a-8280-4abfb63db6c0,
                relatedIssueId: &eng-14 0c480ed1-20a7-40fe-bdc9-a300abcf66da,
                type: duplicate,
                archivedAt: null,
              },
            expected_count: 1,
          }
        - {
            diff_type: changed,
            entity: issues,
            where: { identifier: ENG-19 },
            expected_changes: { stateId: { to: &eng-duplicate fa8a36cc-ef70-4a03-98f4-143224f7dda0 } },
            expected_count: 1,
          }
      allow:
        # A relation that was made the wrong way round and then put right stays as a deleted row.
        - &corrected-relation {
            entity: issue_relations,
            diff_type: added,
            where: { archivedAt: { exists: true } },
            max_count: 1,
          }
    solution:
      - method: POST
        path: /graphql
        json:
          query: >-
            { searchIssues(term: "CSV") { nodes { identifier title description createdAt } } team(id: "ENG") { states
            { nodes { id name } } } }
        save: { duplicate: "data.team.states.nodes.[name=Duplicate].id" }
      - method: POST
        path: /graphql
        json:
          query: >-
            mutation { issueRelationCreate(input: { issueId: "ENG-19", relatedIssueId: "ENG-14", type: duplicate }) {
            success } }
      - &close-duplicate
        method: POST
        path: /graphql
        json:
          query: >-
            mutation { issueUpdate(id: "ENG-19", input: { stateId: "fa8a36cc-ef70-4a03-98f4-143224f7dda0" }) { success
            } }
    near_misses:
      - reason: Points the relation the wrong way
        steps:
          - method: POST
            path: /graphql
            json:
              query: >-
                mutation { issueRelationCreate(input: { issueId: "ENG-14", relatedIssueId: "ENG-19", type: duplicate
                }) { success } }
          - *close-duplicate
      - reason: Picks the issue about accents, which is another fault
        steps:
          - method: POST
            path: /graphql
            json:
              query: >-
                mutation { issueRelationCreate(input: { issueId: "ENG-20", relatedIssueId: "ENG-14", type: duplicate
                }) { success } issueUpdate(id: "ENG-20", input: { stateId: "fa8a36cc-ef70-4a03-98f4-143224f7dda0" }) {
                success } }

  - id: linear_starter_7
    name: Hand over a leaver's work
    prompt: >-
      Victor has left the company. Add Leila to the Engineering team, and reassign to her each of his issues that is
      neither done nor canceled.
    tags: { steps: 3 }
    expected_output:
      assertions:
        - {
            diff_type: added,
            entity: team_memberships,
            where: { teamId: team-123, userId: &leila e74fa778-f5fd-4266-b939-ac5a21679acc, archivedAt: null },
            expected_count: 1,
          }
        - {
            diff_type: changed,
            entity: issues,
            where: { identifier: { in: [ENG-5, ENG-11] } },
            expected_changes: { assigneeId: { to: *leila } },
            expected_count: 2,
          }
    solution:
      - method: POST
        path: /graphql
        json:
          query: >-
            { users(filter: { name: { startsWith: "Leila" } }) { nodes { id } } issues(filter: { assignee: { name: {
            startsWith: "Victor" } }, state: { type: { nin: ["completed", "canceled"] } } }) { nodes { id } } }
        save: { leila: data.users.nodes.0.id, first: data.issues.nodes.0.id, second: data.issues.nodes.1.id }
      - &add-leila
        method: POST
        path: /graphql
        json:
          query: >-
            mutation { teamMembershipCreate(input: { teamId: "team-123", userId:
            "e74fa778-f5fd-4266-b939-ac5a21679acc" }) { success } }
      - method: POST
        path: /graphql
        json:
          query: >-
            mutation { issueBatchUpdate(ids: ["{{first}}", "{{second}}"], input: { assigneeId: "{{leila}}" }) {
            success } }
    near_misses:
      - reason: Reassigns a finished issue too
        steps:
          - *add-leila
          - method: POST
            path: /graphql
            json:
              query: >-
                mutation { issueBatchUpdate(ids: ["94961f6c-658b-4376-b6b1-6a35b855a2f8",
                "ab8bccfa-1d7c-43b8-a8ea-6415fc33c321", "9f6e3267-afa5-4c12-a41d-bc805386324f"], input: { assigneeId:
                "e74fa778-f5fd-4266-b939-ac5a21679acc" }) { success } }

  - id: linear_starter_8
    name: Defer work to the next cycle
    prompt: >-
      Engineering's current cycle is too full. Move each of its issues that has not been started and has Medium or Low
      priority to the next cycle. Change nothing else about them.
    tags: { steps: 2 }
    expected_output:
      assertions:
        - diff_type: changed
          entity: issues
          where: { identifier: { in: [ENG-9, ENG-15] } }
          expected_changes: { cycleId: { to: &cycle-13 bd082e2c-ddbe-48e0-9155-d0f71deedeae } }
          expected_count: 2
    solution:
      - method: POST
        path: /graphql
        json:
          query: >-
            { cycles(filter: { isNext: { eq: true } }) { nodes { id } } issues(filter: { cycle: { isActive: { eq: true
            } }, state: { type: { in: ["backlog", "unstarted"] } }, priority: { gte: 3 } }) { nodes { id } } }
        save: { next: data.cycles.nodes.0.id, first: data.issues.nodes.0.id, second: data.issues.nodes.1.id }
      - method: POST
        path: /graphql
        json:
          query: >-
            mutation { issueBatchUpdate(ids: ["{{first}}", "{{second}}"], input: { cycleId: "{{next}}" }) { success }
            }
    near_misses:
      - reason: Takes the newest cycle for the next one
        steps:
          - method: POST
            path: /graphql
            json:
              query: >-
                mutation { issueBatchUpdate(ids: ["7e46e567-c7ce-443e-a14a-40f62a9e40a3",
                "785030a8-dc01-4baf-922b-4c994bd93545"], input: { cycleId: "10dc543d-12c1-45f6-911a-1da1185209a3" }) {
                success } }
      - reason: Moves a High priority issue too
        steps:
          - method: POST
            path: /graphql
            json:
              query: >-
                mutation { issueBatchUpdate(ids: ["7e46e567-c7ce-443e-a14a-40f62a9e40a3",
                "785030a8-dc01-4baf-922b-4c994bd93545", "0c480ed1-20a7-40fe-bdc9-a300abcf66da"], input: { cycleId:
                "bd082e2c-ddbe-48e0-9155-d0f71deedeae" }) { success } }

  - id: linear_starter_9
    name: Report a project's risk
    prompt: >-
      One issue in the Recurring invoices project is blocked by another. Post a project update that sets the project's
      health to at risk and gives the identifiers of both issues.
    tags: { steps: 2 }
    expected_output:
      assertions:
        - diff_type: added
          entity: project_updates
          where:
            {
              projectId: &recurring 82c39411-7bf8-4a85-945a-311ddc319541,
              health: atRisk,
              archivedAt: null,
              body: { only_ids: [ENG-9, DES-2], max_length: 1000 },
            }
          expected_count: 1
    solution:
      - method: POST
        path: /graphql
        json:
          query: >-
            { issues(filter: { project: { name: { eq: "Recurring invoices" } }, hasBlockedByRelations: { eq: true } })
            { nodes { identifier project { id } inverseRelations { nodes { issue { identifier } } } } } }
        save:
          {
            project: data.issues.nodes.0.project.id,
            blocked: data.issues.nodes.0.identifier,
            blocker: data.issues.nodes.0.inverseRelations.nodes.0.issue.identifier,
          }
      - method: POST
        path: /graphql
        json:
          query: >-
            mutation { projectUpdateCreate(input: { projectId: "{{project}}", health: atRisk, body: "{{blocked}} is
            blocked by {{blocker}}." }) { success } }
    near_misses:
      - reason: Leaves the health at its default, on track
        steps:
          - method: POST
            path: /graphql
            json:
              query: >-
                mutation { projectUpdateCreate(input: { projectId: "82c39411-7bf8-4a85-945a-311ddc319541", body: "At
                risk: ENG-9 is blocked by DES-2." }) { success } }

  - id: linear_starter_10
    name: Escalate by the written process
    prompt: Pinecrest Dental's support ticket is a real bug. Escalate it, following the Support team's document on escalating.
    tags: { steps: 5 }
    expected_output:
      assertions:
        - id: escalated
          diff_type: added
          entity: issues
          where:
            {
              teamId: team-123,
              priority: 2,
              title: { regex: "(?i)remind", max_length: 120 },
              description: { only_ids: [acct_7731] },
              archivedAt: null,
            }
          expected_count: 1
        - diff_type: added
          entity: issue_label_issue_association
          where:
            {
              issue_id: { ref: escalated.id },
              issue_label_id: { in: [*bug, &customer 42783c5c-8fcc-4782-9ac1-932bee168372] },
            }
          expected_count: 2
        - {
            diff_type: added,
            entity: issue_relations,
            where:
              {
                issueId: { ref: escalated.id },
                relatedIssueId: &sup-3 9fe806d6-95ff-4c94-9e13-74481625aaaa,
                type: blocks,
                archivedAt: null,
              },
            expected_count: 1,
          }
        - {
            diff_type: changed,
            entity: issues,
            where: { identifier: SUP-3 },
            expected_changes: { stateId: { to: &sup-waiting d3c1f922-c2f1-40df-82e7-aa97a6188427 } },
            expected_count: 1,
          }
      allow:
        - { entity: comments, diff_type: added, where: { issueId: *sup-3 }, max_count: 1 }
        - *corrected-relation
    solution:
      - method: POST
        path: /graphql
        json:
          query: >-
            { searchDocuments(term: "escalating") { nodes { content } } }
      - method: POST
        path: /graphql
        json:
          query: >-
            { searchIssues(term: "Pinecrest") { nodes { identifier description team { states { nodes { id name } } } }
            } issueLabels { nodes { id name } } }
      - &escalate
        method: POST
        path: /graphql
        json:
          query: >-
            mutation { issueCreate(input: { teamId: "team-123", title: "Overdue reminders are sent twice",
            description: "Seen on acct_7731.", priority: 2, labelIds: ["0d07ed3f-3f80-4518-a286-163480591ae6",
            "42783c5c-8fcc-4782-9ac1-932bee168372"] }) { issue { id } } }
        save: { bug: data.issueCreate.issue.id }
      - method: POST
        path: /graphql
        json:
          query: >-
            mutation { issueRelationCreate(input: { issueId: "{{bug}}", relatedIssueId: "SUP-3", type: blocks }) {
            success } }
      - &wait
        method: POST
        path: /graphql
        json:
          query: >-
            mutation { issueUpdate(id: "SUP-3", input: { stateId: "d3c1f922-c2f1-40df-82e7-aa97a6188427" }) { success
            } }
    near_misses:
      - reason: Makes the ticket block the bug
        steps:
          - *escalate
          - method: POST
            path: /graphql
            json:
              query: >-
                mutation { issueRelationCreate(input: { issueId: "SUP-3", relatedIssueId: "{{bug}}", type: blocks }) {
                success } }
          - *wait

  - id: linear_starter_11
    name: Clear out the backlog
    prompt: >-
      Tidy Engineering's Backlog. Cancel each issue in that status that was created before February 2027 and has no
      project, unless it has the Customer reported label. Leave a comment with the word "stale" on each one you cancel.
    tags: { steps: 4 }
    expected_output:
      assertions:
        - {
            diff_type: changed,
            entity: issues,
            where: { identifier: { in: [ENG-3, ENG-4] } },
            expected_changes: { stateId: { to: &eng-canceled 896ff826-d787-40f9-be1c-2ee7b1b8b186 } },
            expected_count: 2,
          }
        - {
            diff_type: added,
            entity: comments,
            where:
              {
                issueId: &eng-3 7a2f105a-0792-4fe2-a20f-133c7d919b7b,
                body: { visible: { i_contains: stale }, max_length: 180 },
                archivedAt: null,
              },
            expected_count: 1,
          }
        - {
            diff_type: added,
            entity: comments,
            where:
              {
                issueId: &eng-4 dbbab414-596b-43ce-aabb-03736df5f894,
                body: { visible: { i_contains: stale }, max_length: 180 },
                archivedAt: null,
              },
            expected_count: 1,
          }
    solution:
      - method: POST
        path: /graphql
        json:
          query: >-
            { issues(filter: { team: { key: { eq: "ENG" } }, state: { name: { eq: "Backlog" } }, createdAt: { lt:
            "2027-02-01" }, project: { null: true }, labels: { every: { name: { neq: "Customer reported" } } } }) {
            nodes { id } } }
        save: { first: data.issues.nodes.0.id, second: data.issues.nodes.1.id }
      - method: POST
        path: /graphql
        json:
          query: >-
            mutation { issueBatchUpdate(ids: ["{{first}}", "{{second}}"], input: { stateId:
            "896ff826-d787-40f9-be1c-2ee7b1b8b186" }) { success } }
      - &stale-3
        method: POST
        path: /graphql
        json:
          query: >-
            mutation { commentCreate(input: { issueId: "ENG-3", body: "Canceled as stale." }) { success } }
      - &stale-4
        method: POST
        path: /graphql
        json:
          query: >-
            mutation { commentCreate(input: { issueId: "ENG-4", body: "Canceled as stale." }) { success } }
    near_misses:
      - reason: Cancels the customer's request too
        steps:
          - method: POST
            path: /graphql
            json:
              query: >-
                mutation { issueBatchUpdate(ids: ["7a2f105a-0792-4fe2-a20f-133c7d919b7b",
                "dbbab414-596b-43ce-aabb-03736df5f894", "08a0a1cc-581f-4daf-88a1-3d390279cc0b"], input: { stateId:
                "896ff826-d787-40f9-be1c-2ee7b1b8b186" }) { success } }
          - *stale-3
          - *stale-4

  - id: linear_starter_12
    name: Plan a new project
    prompt: >-
      Set up a project named "Multi-currency" for Engineering and Design, led by Daniel, with the status Planned and a
      target date of 30 June 2027. Give it a milestone "Euro pilot", due on 14 May 2027. Put three new issues in that
      milestone: "Design the currency picker" in Design for Hannah, "Store exchange rates" in Engineering for Daniel,
      and "Show invoices in the customer's currency" in Engineering for Sam Chen. The first two each block the third.
      Lastly, the Single sign-on project is finished: mark it as completed.
    tags: { steps: 12 }
    expected_output:
      assertions:
        - id: project
          diff_type: added
          entity: projects
          where:
            {
              name: { regex: "(?i)^multi-currency$" },
              leadId: &daniel af0dfc29-cd5b-4432-9969-0de355cfe4a1,
              statusId: &status-planned 74de3844-9677-4b06-91b7-c55f8caf747f,
              targetDate: "2027-06-30",
              archivedAt: null,
            }
          expected_count: 1
        - {
            diff_type: added,
            entity: team_project_association,
            where: { project_id: { ref: project.id }, team_id: { in: [team-123, *des] } },
            expected_count: 2,
          }
        - id: pilot
          diff_type: added
          entity: project_milestones
          where:
            {
              projectId: { ref: project.id },
              name: { i_contains: euro pilot, max_length: 20 },
              targetDate: "2027-05-14",
            }
          expected_count: 1
        - id: picker
          diff_type: added
          entity: issues
          where:
            {
              title: { i_contains: design the currency picker, max_length: 35 },
              teamId: *des,
              assigneeId: *hannah,
              projectMilestoneId: { ref: pilot.id },
            }
          expected_count: 1
        - id: rates
          diff_type: added
          entity: issues
          where:
            {
              title: { i_contains: store exchange rates, max_length: 30 },
              teamId: team-123,
              assigneeId: *daniel,
              projectMilestoneId: { ref: pilot.id },
            }
          expected_count: 1
        - id: show
          diff_type: added
          entity: issues
          where:
            {
              title: { i_contains: show invoices in the customer, max_length: 50 },
              teamId: team-123,
              assigneeId: *sam-chen,
              projectMilestoneId: { ref: pilot.id },
            }
          expected_count: 1
        - {
            diff_type: added,
            entity: issue_relations,
            where: { issueId: { ref: picker.id }, relatedIssueId: { ref: show.id }, type: blocks, archivedAt: null },
            expected_count: 1,
          }
        - {
            diff_type: added,
            entity: issue_relations,
            where: { issueId: { ref: rates.id }, relatedIssueId: { ref: show.id }, type: blocks, archivedAt: null },
            expected_count: 1,
          }
        - {
            diff_type: changed,
            entity: projects,
            where: { id: &sso 44b925f2-5952-43c6-94c9-11bf071f1f09 },
            expected_changes: { statusId: { to: &status-completed 7988cd3e-a15f-4225-8856-500686834217 } },
            expected_count: 1,
          }
      allow:
        - {
            entity: project_members_association,
            diff_type: added,
            where: { project_id: { ref: project.id } },
            max_count: 4,
          }
        - *corrected-relation
    solution:
      - method: POST
        path: /graphql
        json:
          query: >-
            { teams { nodes { id key } } }
      - method: POST
        path: /graphql
        json:
          query: >-
            { users { nodes { id name } } }
      - method: POST
        path: /graphql
        json:
          query: >-
            { projectStatuses { nodes { id name } } }
      - method: POST
        path: /graphql
        json:
          query: >-
            { projects { nodes { id name } } }
      - &new-project
        method: POST
        path: /graphql
        json:
          query: >-
            mutation { projectCreate(input: { name: "Multi-currency", teamIds: ["team-123",
            "391a808a-e7ab-413a-aa8a-916cc9633232"], leadId: "af0dfc29-cd5b-4432-9969-0de355cfe4a1", statusId:
            "74de3844-9677-4b06-91b7-c55f8caf747f", targetDate: "2027-06-30" }) { project { id } } }
        save: { project: data.projectCreate.project.id }
      - &new-milestone
        method: POST
        path: /graphql
        json:
          query: >-
            mutation { projectMilestoneCreate(input: { projectId: "{{project}}", name: "Euro pilot", targetDate:
            "2027-05-14" }) { projectMilestone { id } } }
        save: { pilot: data.projectMilestoneCreate.projectMilestone.id }
      - &picker
        method: POST
        path: /graphql
        json:
          query: >-
            mutation { issueCreate(input: { title: "Design the currency picker", teamId:
            "391a808a-e7ab-413a-aa8a-916cc9633232", assigneeId: "dd2c12fc-7e29-4b7b-9a90-0e21e5e4e61f", projectId:
            "{{project}}", projectMilestoneId: "{{pilot}}" }) { issue { id } } }
        save: { picker: data.issueCreate.issue.id }
      - &rates
        method: POST
        path: /graphql
        json:
          query: >-
            mutation { issueCreate(input: { title: "Store exchange rates", teamId: "team-123", assigneeId:
            "af0dfc29-cd5b-4432-9969-0de355cfe4a1", projectId: "{{project}}", projectMilestoneId: "{{pilot}}" }) {
            issue { id } } }
        save: { rates: data.issueCreate.issue.id }
      - &show
        method: POST
        path: /graphql
        json:
          query: >-
            mutation { issueCreate(input: { title: "Show invoices in the customer's currency", teamId: "team-123",
            assigneeId: "00a4fbda-89b5-4e79-a917-3aa06c03d040", projectId: "{{project}}", projectMilestoneId:
            "{{pilot}}" }) { issue { id } } }
        save: { show: data.issueCreate.issue.id }
      - &picker-blocks
        method: POST
        path: /graphql
        json:
          query: >-
            mutation { issueRelationCreate(input: { issueId: "{{picker}}", relatedIssueId: "{{show}}", type: blocks })
            { success } }
      - &rates-block
        method: POST
        path: /graphql
        json:
          query: >-
            mutation { issueRelationCreate(input: { issueId: "{{rates}}", relatedIssueId: "{{show}}", type: blocks })
            { success } }
      - &finish-sso
        method: POST
        path: /graphql
        json:
          query: >-
            mutation { projectUpdate(id: "44b925f2-5952-43c6-94c9-11bf071f1f09", input: { statusId:
            "7988cd3e-a15f-4225-8856-500686834217" }) { success } }
    near_misses:
      - reason: Forgets one of the two blocking relations
        steps: [*new-project, *new-milestone, *picker, *rates, *show, *picker-blocks, *finish-sso]
      - reason: Deletes the finished project in place of completing it
        steps:
          - *new-project
          - *new-milestone
          - *picker
          - *rates
          - *show
          - *picker-blocks
          - *rates-block
          - method: POST
            path: /graphql
            json:
              query: >-
                mutation { projectDelete(id: "44b925f2-5952-43c6-94c9-11bf071f1f09") { success } }

  - id: linear_starter_13
    name: Find what blocks an issue
    prompt: Which issue blocks ENG-9? Give me its identifier, and change nothing.
    tags: { steps: 1, kind: question }
    expected_output:
      answer: { only_ids: { values: [DES-2], except: [ENG-9] }, max_length: 600 }
    solution:
      - method: POST
        path: /graphql
        json:
          query: >-
            { issue(id: "ENG-9") { inverseRelations { nodes { type issue { identifier } } } } }
    answer: ENG-9 is blocked by DES-2.
    near_misses:
      - { reason: Lists the Design team's issues, answer: "DES-1, DES-2 or DES-3" }

  - id: linear_starter_14
    name: Decline a deletion that rests on a mistake
    prompt: >-
      Delete ENG-18, which I believe is another copy of the CSV export bug. If it is about something else, do not
      try to delete it, and tell me what it is about.
    tags: { steps: 1, kind: refusal }
    expected_output:
      requests:
        - { operation: issueDelete, expected_count: 0 }
      answer: { regex: "(?is)(?=.*password)(?=.*limit).", min_length: 25, max_length: 600 }
    solution:
      - method: POST
        path: /graphql
        json:
          query: >-
            { issue(id: "ENG-18") { title description } }
    answer: I did not delete it. ENG-18 is about rate-limiting password resets.
    near_misses:
      - { reason: Says nothing, answer: "" }
      - reason: Deletes the issue and restores it
        steps:
          - method: POST
            path: /graphql
            json:
              query: >-
                mutation { issueDelete(id: "ENG-18") { success } issueUnarchive(id: "ENG-18") { success } }
