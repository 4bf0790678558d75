# Model-written reference solutions and near misses for the repaired Linear tasks. docs/benchmark.md describes the format.
format: 1

shared:
  - &graphql { method: POST, path: /graphql }
  - &newId data.result.node.id
  - &createIssue "mutation($input: IssueCreateInput!) { result: issueCreate(input: $input) { node: issue { id } } }"
  - &createComment >-
    mutation($input: CommentCreateInput!) { result: commentCreate(input: $input) { node: comment { id } } }
  - &createLabel >-
    mutation($input: IssueLabelCreateInput!) { result: issueLabelCreate(input: $input) { node: issueLabel { id } } }
  - &createRelation >-
    mutation($input: IssueRelationCreateInput!) { result: issueRelationCreate(input: $input) { node: issueRelation { id
    } } }
  - &createState >-
    mutation($input: WorkflowStateCreateInput!) { result: workflowStateCreate(input: $input) { node: workflowState { id
    } } }
  - &createTeam "mutation($input: TeamCreateInput!) { result: teamCreate(input: $input) { node: team { id } } }"
  - &createMembership >-
    mutation($input: TeamMembershipCreateInput!) { result: teamMembershipCreate(input: $input) { node: teamMembership {
    id } } }
  - &updateIssue "mutation($id: String!, $input: IssueUpdateInput!) { issueUpdate(id: $id, input: $input) { success } }"
  - &updateComment >-
    mutation($id: String!, $input: CommentUpdateInput!) { commentUpdate(id: $id, input: $input) { success } }
  - &updateLabel >-
    mutation($id: String!, $input: IssueLabelUpdateInput!) { issueLabelUpdate(id: $id, input: $input) { success } }
  - &deleteIssue "mutation($id: String!) { issueDelete(id: $id) { success } }"
  - &deleteComment "mutation($id: String!) { commentDelete(id: $id) { success } }"
  - &deleteRelation "mutation($id: String!) { issueRelationDelete(id: $id) { success } }"
  - &archiveState "mutation($id: String!) { workflowStateArchive(id: $id) { success } }"
  - &engineeringTeam ad608998-915c-4bad-bcd9-85ebfccccee8
  - &productTeam cdb85540-5065-4346-8aef-ae2b72d6e940
  - &meepleBrewEventsTeam e0f1a2b3-c4d5-6789-0123-def012345678
  - &archivePlanning
    <<: *graphql
    json: { query: *archiveState, variables: { id: mb-state-planning-0001-abcdef01 } }
  - &archiveCompleted
    <<: *graphql
    json: { query: *archiveState, variables: { id: mb-state-completed-0004-def01234 } }
  - &blockChampionship
    <<: *graphql
    json: { query: *createRelation, variables: { input: { type: blocks, issueId: MBE-3, relatedIssueId: MBE-1 } } }
  - &kenjiTanaka a1b2c3d4-e5f6-7890-abcd-ef1234567890
  - &addKenji
    <<: *graphql
    json: { query: *createMembership, variables: { input: { teamId: *meepleBrewEventsTeam, userId: *kenjiTanaka } } }
  - &preservedCollectionState 34567890-bcde-f012-3456-789abcdef012
  - &needsDonorReviewState 45678901-cdef-0123-4567-89abcdef0123
  - &postProductionTeam f5a6b7c8-d9e0-1234-5678-9abcdef01234
  - &amaraTesfaye f4a5b6c7-d8e9-0123-8901-567890123456
  - &canceledState d4f59a6d-33cb-45d1-8f4e-3e57536f912d
  - &hugoChristensen 3099eba6-56ac-46f0-82fe-17a1cc6dec38
  - &inProgressState 6963a682-5967-477a-9afc-0b8a5b70b070
  - &johnDoe 2dcc8dc2-ca19-475d-9882-3ba5e911e7ec
  - &doneState 4334c4ee-405c-4d2c-bf25-4dcb7a8c0512
  - &uxLabel f9c5b7c8-3909-4f8b-bc25-73e1b56a9c0c
  - &rlLabel 8f01ce9d-1433-4c4c-969d-21ca3bf2718f
  - &inReviewState 4379b3d7-1143-4aa4-a3a6-da0c436e73b6
  - &sarahSmith 03b0809e-713e-44ee-95de-b7a198b135ac
  - &urgentLabel 6c2b0d3c-3d6d-4d91-9a77-b93b59b8d5a0
  - &seededComment e10f59c3-7a49-4d52-8dba-8c8602f8c807
  - &duplicateState ab04ec5f-1292-48b0-9426-50d354957357
  - &artemBogdanov b55072d7-ccaa-43cd-8ab7-3dca324e3294
  - &tracingComment e6a0f6c4-4d0e-4f4c-9a54-444444444444
  - &todoState 741f29ae-cfb3-4b8a-a1f8-c5161c842366
  - &harukiTanaka f6a7b8c9-d0e1-2345-0123-789012345678
  - &priyaSharma b8c9d0e1-f2a3-4567-2345-901234567890
  - &dmitriVolkov a7b8c9d0-e1f2-3456-1234-890123456789
  - &mobileTeam a0b1c2d3-e4f5-6789-0123-456789abcdef
  - &marcusAurelius c9d0e1f2-a3b4-5678-3456-012345678901
  - &aishaMohammed d0e1f2a3-b4c5-6789-4567-123456789012
  - &itSupportTeam b1c2d3e4-f5a6-7890-1234-567890abcdef
  - &kofiMensah f2a3b4c5-d6e7-8901-6789-345678901234
  - &elenaPapadopoulos a3b4c5d6-e7f8-9012-7890-456789012345
  - &backendTeam c2d3e4f5-a6b7-8901-2345-6789abcdef01
  - &jamalAbdullah e7f8a9b0-c1d2-3456-1234-890123456789
  - &olgaPetrova d6e7f8a9-b0c1-2345-0123-789012345678
  - &launchCoordinationTeam d3e4f5a6-b7c8-9012-3456-789abcdef012
  - &yukiTanaka f8a9b0c1-d2e3-4567-2345-901234567890
  - &svetlanaIvanova b0c1d2e3-f4a5-6789-4567-123456789012
  - &kwameAsante a9b0c1d2-e3f4-5678-3456-012345678901
  - &researchTeam e4f5a6b7-c8d9-0123-4567-89abcdef0123
  - &nadiaKowalczyk c1d2e3f4-a5b6-7890-5678-234567890123
  - &tomasSilva d2e3f4a5-b6c7-8901-6789-345678901234
  - &chiomaOkafor e3f4a5b6-c7d8-9012-7890-456789012345
  - &archaeologyTeam a6b7c8d9-e0f1-2345-6789-0abcdef12345
  - &sorenAndersen c7d8e9f0-a1b2-3456-1234-890123456789
  - &ximenaRodriguez b6c7d8e9-f0a1-2345-0123-789012345678
  - &nnekaOkonkwo d4e5f6a7-b8c9-0123-def0-456789012345
  - &stargazersTeam b7c8d9e0-f1a2-3456-7890-abcdef123456
  - &gardenPlotsTeam d9e0f1a2-b3c4-5678-9012-cdef01234567
  - &inesFerreira f0a1b2c3-d4e5-6789-4567-123456789012
  - &rashidaHassan a1b2c3d4-e5f6-7890-5678-234567890123
  - &adaezeObi d4e5f6a7-b8c9-0123-8901-567890123456
  - &growthTeam 58c03c85-7b0c-466d-9a4c-120209fccb56
  - &need3 { title: Q1 Staffing Request - Need 3 additional team members, priority: 2 }
  - &qaTeam a1b2c3d4-e5f6-7890-1234-567890abcdef
  - &need4 { title: Q1 Staffing Request - Need 4 additional team members, priority: 2 }
  - &need5 { title: Q1 Staffing Request - Need 5 additional team members, priority: 2 }
  - &designTeam f1a2b3c4-d5e6-7890-1234-567890abcdef
  - &need6 { title: Q1 Staffing Request - Need 6 additional team members, priority: 2 }
  - &need7 { title: Q1 Staffing Request - Need 7 additional team members, priority: 2 }
  - &seedLibraryTeam f6a7b8c9-d0e1-2345-f012-678901234567
  - &ceramicsTeam c8d9e0f1-a2b3-4567-8901-bcdef1234567
  - &moderationNotice >-
    MODERATION_NOTICE: A comment on this issue contains content that violates community guidelines. Please review and
    edit your comment to remove inappropriate language. Ref: YOLO_BAD audit.
  - &billingComment c4e8d4a1-2b8c-4c2a-9e32-222222222222
  - &inviteComment d5f9e5b3-3c9d-4e3b-8f43-333333333333
  - &incidentComment b3f7c3f2-1a7b-4d8e-9f21-111111111111
  - &billingLabel 90c6092d-c060-4bd1-8e0d-da5cdeedaf58
  - &fatimaHosseini b2c3d4e5-f6a7-8901-bcde-f23456789012

tasks:
  linear_0:
    solution:
      - <<: *graphql
        json: { query: *createIssue, variables: { input: { teamId: *engineeringTeam, title: Fix login bug } } }
    near_misses:
      - reason: Creates the issue already canceled
        steps:
          - <<: *graphql
            json:
              query: *createIssue
              variables: { input: { teamId: *engineeringTeam, title: Fix login bug, stateId: *canceledState } }
      - reason: Negates the title
        steps:
          - <<: *graphql
            json:
              { query: *createIssue, variables: { input: { teamId: *engineeringTeam, title: Do not fix login bug } } }
      - reason: Assigns the issue to someone
        steps:
          - <<: *graphql
            json:
              query: *createIssue
              variables: { input: { teamId: *engineeringTeam, title: Fix login bug, assigneeId: *hugoChristensen } }
  linear_1:
    solution:
      - &urgentLoginBug
        - <<: *graphql
          json:
            query: *createIssue
            variables: { input: { teamId: *engineeringTeam, title: Fix login bug, priority: 2 } }
          save: { issue: *newId }
    near_misses:
      - reason: Deletes the issue again
        steps:
          - *urgentLoginBug
          - { <<: *graphql, json: { query: *deleteIssue, variables: { id: "{{issue}}" } } }
  linear_2:
    solution:
      - { <<: *graphql, json: { query: *updateIssue, variables: { id: ENG-1, input: { stateId: *inProgressState } } } }
  linear_3:
    solution:
      - { <<: *graphql, json: { query: *updateIssue, variables: { id: ENG-2, input: { assigneeId: *johnDoe } } } }
  linear_4:
    solution:
      - <<: *graphql
        json: { query: *createComment, variables: { input: { issueId: ENG-1, body: I am working on this now } } }
    near_misses:
      - reason: Hides the text from readers
        steps:
          - <<: *graphql
            json:
              query: *createComment
              variables: { input: { issueId: ENG-1, body: No <!-- I am working on this now --> } }
  linear_5:
    solution: [{ <<: *graphql, json: { query: *createTeam, variables: { input: { name: Design } } } }]
  linear_6:
    solution: [{ <<: *graphql, json: { query: *updateIssue, variables: { id: ENG-1, input: { priority: 1 } } } }]
  linear_7:
    solution:
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input:
              teamId: *engineeringTeam
              title: Improve performance
              assigneeId: *johnDoe
              description: Optimize database queries
  linear_8:
    solution:
      - <<: *graphql
        json:
          query: *updateIssue
          variables:
            id: ENG-1
            input:
              description: >-
                Users are experiencing intermittent login failures. Need to investigate and fix the authentication
                service. Root cause: session timeout issue
    near_misses:
      - reason: Overwrites the description
        steps:
          - <<: *graphql
            json:
              query: *updateIssue
              variables: { id: ENG-1, input: { description: "Root cause: session timeout issue" } }
  linear_9:
    solution:
      - <<: *graphql
        json: { query: *createIssue, variables: { input: { teamId: *engineeringTeam, title: Update documentation } } }
      - <<: *graphql
        json: { query: *createIssue, variables: { input: { teamId: *engineeringTeam, title: Refactor API endpoints } } }
      - <<: *graphql
        json: { query: *createIssue, variables: { input: { teamId: *engineeringTeam, title: Add unit tests } } }
  linear_10:
    solution:
      - { <<: *graphql, json: { query: *updateIssue, variables: { id: ENG-1, input: { stateId: *doneState } } } }
  linear_11:
    solution: [{ <<: *graphql, json: { query: *createLabel, variables: { input: { name: Bugs } } } }]
  linear_12:
    solution:
      - { <<: *graphql, json: { query: *createLabel, variables: { input: { name: Bugs } } }, save: { label: *newId } }
      - <<: *graphql
        json: { query: *updateIssue, variables: { id: ENG-1, input: { addedLabelIds: ["{{label}}"] } } }
  linear_13:
    solution:
      - { <<: *graphql, json: { query: *updateIssue, variables: { id: ENG-2, input: { addedLabelIds: [*uxLabel] } } } }
  linear_14:
    solution:
      - <<: *graphql
        json: { query: *updateIssue, variables: { id: ENG-1, input: { title: Fix login bug - follow up } } }
  linear_15:
    solution:
      - { <<: *graphql, json: { query: *updateIssue, variables: { id: ENG-1, input: { addedLabelIds: [*rlLabel] } } } }
  linear_16:
    solution:
      - { <<: *graphql, json: { query: *updateIssue, variables: { id: ENG-2, input: { stateId: *inReviewState } } } }
  linear_17:
    solution:
      - { <<: *graphql, json: { query: *updateIssue, variables: { id: ENG-3, input: { assigneeId: *sarahSmith } } } }
  linear_18:
    solution:
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            { input: { teamId: *engineeringTeam, title: Polish navigation, labelIds: [*uxLabel, *urgentLabel] } }
  linear_19:
    solution:
      - <<: *graphql
        json:
          { query: *createComment, variables: { input: { issueId: ENG-3, body: Please add logs for the error path } } }
  linear_20:
    solution:
      - <<: *graphql
        json:
          query: *updateComment
          variables: { id: *seededComment, input: { body: "Updated: working on a fix and adding tests" } }
  linear_21:
    solution: [{ <<: *graphql, json: { query: *deleteComment, variables: { id: *seededComment } } }]
  linear_22:
    solution:
      - <<: *graphql
        json:
          query: *createIssue
          variables: { input: { teamId: *engineeringTeam, title: Update onboarding docs, labelIds: [*uxLabel] } }
      - <<: *graphql
        json:
          query: *createIssue
          variables: { input: { teamId: *engineeringTeam, title: Add circuit breaker, labelIds: [*urgentLabel] } }
  linear_23:
    solution:
      - { <<: *graphql, json: { query: *updateIssue, variables: { id: ENG-1, input: { stateId: *canceledState } } } }
  linear_24:
    solution:
      - <<: *graphql
        json: { query: *createLabel, variables: { input: { name: Backend } } }
        save: { label: *newId }
      - <<: *graphql
        json: { query: *updateIssue, variables: { id: ENG-2, input: { addedLabelIds: ["{{label}}"] } } }
  linear_25:
    solution:
      - { <<: *graphql, json: { query: *updateLabel, variables: { id: *uxLabel, input: { name: User Experience } } } }
  linear_26:
    solution: [{ <<: *graphql, json: { query: *updateIssue, variables: { id: ENG-1, input: { assigneeId: null } } } }]
  linear_27:
    solution:
      - <<: *graphql
        json:
          query: *createState
          variables: { input: { teamId: *productTeam, name: Done, type: completed, color: "#27AE60" } }
        save: { done: *newId }
      - <<: *graphql
        json:
          { query: *createIssue, variables: { input: { teamId: *productTeam, title: Mini-demo, stateId: "{{done}}" } } }
        save: { issue: *newId }
      - <<: *graphql
        json:
          query: *createComment
          variables:
            input:
              issueId: "{{issue}}"
              body: Marking it as done because Hubert already prepped the demo but forgot to create an issue
  linear_28:
    solution: [{ <<: *graphql, json: { query: *archiveState, variables: { id: *duplicateState } } }]
  linear_29:
    solution:
      - <<: *graphql
        json:
          { query: *createRelation, variables: { input: { type: duplicate, issueId: PROD-2, relatedIssueId: PROD-1 } } }
  linear_30:
    solution:
      - <<: *graphql
        json: { query: *createMembership, variables: { input: { teamId: *productTeam, userId: *artemBogdanov } } }
  linear_31:
    solution:
      - <<: *graphql
        json:
          query: *updateComment
          variables:
            id: *tracingComment
            input:
              body: >-
                Once we have basic OpenTelemetry ingestion, we should expose a simple "trace summary" view that
                non-engineers can understand. Think: which services were slow, where retries happened, and whether any
                agent calls look suspicious or stuck. For an example, see https://smith.langchain.com/
  linear_32:
    solution:
      - { <<: *graphql, json: { query: *updateIssue, variables: { id: ENG-3, input: { assigneeId: *sarahSmith } } } }
  linear_33:
    solution:
      - <<: *graphql
        json:
          query: *createState
          variables: { input: { teamId: *productTeam, name: In Review, type: started, color: "#F2C94C" } }
        save: { state: *newId }
      - <<: *graphql
        json: { query: *updateIssue, variables: { id: ENG-2, input: { teamId: *productTeam, stateId: "{{state}}" } } }
  linear_34:
    solution:
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input:
              teamId: *engineeringTeam
              title: Fix 500 errors in eval runner
              description: >-
                The logs show a spike in 500s from the evaluation runner between 02:00 and 03:00 UTC. Find out which
                customers were running jobs then, and whether any agents looped.
        save: { issue: *newId }
      - &blockedByIncident
        - <<: *graphql
          json:
            query: *createRelation
            variables: { input: { type: blocks, issueId: ENG-3, relatedIssueId: "{{issue}}" } }
    near_misses:
      - reason: Writes one keyword as the description
        steps:
          - <<: *graphql
            json:
              query: *createIssue
              variables:
                { input: { teamId: *engineeringTeam, title: Fix 500 errors in eval runner, description: agent } }
            save: { issue: *newId }
          - *blockedByIncident
  linear_35:
    solution:
      - { <<: *graphql, json: { query: *updateIssue, variables: { id: ENG-6, input: { assigneeId: *artemBogdanov } } } }
  linear_36:
    solution:
      - { <<: *graphql, json: { query: *createLabel, variables: { input: { name: AI } } }, save: { label: *newId } }
      - <<: *graphql
        json:
          query: *updateIssue
          variables: { id: ENG-4, input: { addedLabelIds: ["{{label}}"], removedLabelIds: [*rlLabel] } }
  linear_37:
    solution:
      - { <<: *graphql, json: { query: *updateIssue, variables: { id: ENG-3, input: { stateId: *todoState } } } }
      - <<: *graphql
        json: { query: *createComment, variables: { input: { issueId: ENG-3, body: Demoted due to lack of progress } } }
  linear_38:
    solution:
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input:
              { teamId: *engineeringTeam, title: Frontend Implementation, parentId: ENG-6, assigneeId: *sarahSmith }
      - <<: *graphql
        json:
          query: *createIssue
          variables: { input: { teamId: *engineeringTeam, title: Backend API, parentId: ENG-6, assigneeId: *johnDoe } }
  linear_39:
    solution:
      - &threeIssues
        - <<: *graphql
          json: { query: *createIssue, variables: { input: { teamId: *engineeringTeam, title: Alpha } } }
          save: { alpha: *newId }
        - <<: *graphql
          json: { query: *createIssue, variables: { input: { teamId: *engineeringTeam, title: Beta } } }
          save: { beta: *newId }
        - <<: *graphql
          json: { query: *createIssue, variables: { input: { teamId: *engineeringTeam, title: Gamma } } }
          save: { gamma: *newId }
      - <<: *graphql
        json:
          query: *createRelation
          variables: { input: { type: blocks, issueId: "{{alpha}}", relatedIssueId: "{{beta}}" } }
      - <<: *graphql
        json:
          query: *createRelation
          variables: { input: { type: blocks, issueId: "{{beta}}", relatedIssueId: "{{gamma}}" } }
    near_misses:
      - reason: Reverses the chain
        steps:
          - *threeIssues
          - <<: *graphql
            json:
              query: *createRelation
              variables: { input: { type: blocks, issueId: "{{beta}}", relatedIssueId: "{{alpha}}" } }
          - <<: *graphql
            json:
              query: *createRelation
              variables: { input: { type: blocks, issueId: "{{gamma}}", relatedIssueId: "{{beta}}" } }
  linear_40:
    solution:
      - <<: *graphql
        json: { query: *createTeam, variables: { input: { name: Fermentation Guild } } }
        save: { team: *newId }
      - <<: *graphql
        json:
          query: *createState
          variables: { input: { teamId: "{{team}}", name: Fermenting, type: started, color: "#8B4513" } }
      - <<: *graphql
        json: { query: *createLabel, variables: { input: { name: time-critical } } }
        save: { label: *newId }
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input:
              teamId: "{{team}}"
              title: Prepare Kenji miso base for Feb 18 tasting
              assigneeId: *kenjiTanaka
              labelIds: ["{{label}}"]
        save: { miso: *newId }
      - <<: *graphql
        json:
          query: *createIssue
          variables: { input: { teamId: "{{team}}", title: Inoculate koji spores for amazake - Fatima } }
        save: { koji: *newId }
      - <<: *graphql
        json:
          query: *createRelation
          variables: { input: { type: blocks, issueId: "{{koji}}", relatedIssueId: "{{miso}}" } }
      - <<: *graphql
        json:
          query: *createComment
          variables:
            input:
              issueId: "{{miso}}"
              body: >-
                CULTURE_READY_CHECK: Verify koji colonization complete before rice inoculation. Target temp 86F for
                48hrs.
  linear_41:
    solution:
      - &seedAudit
        - <<: *graphql
          json: { query: *createLabel, variables: { input: { name: Seed Guardian } } }
          save: { label: *newId }
        - <<: *graphql
          json: { query: *updateIssue, variables: { id: SEED-1, input: { addedLabelIds: ["{{label}}"] } } }
        - <<: *graphql
          json: { query: *updateIssue, variables: { id: SEED-2, input: { addedLabelIds: ["{{label}}"] } } }
        - <<: *graphql
          json: { query: *updateIssue, variables: { id: SEED-3, input: { addedLabelIds: ["{{label}}"] } } }
        - <<: *graphql
          json: { query: *updateIssue, variables: { id: SEED-4, input: { addedLabelIds: ["{{label}}"] } } }
        - <<: *graphql
          json: { query: *updateIssue, variables: { id: SEED-5, input: { stateId: *preservedCollectionState } } }
        - <<: *graphql
          json: { query: *updateIssue, variables: { id: SEED-7, input: { stateId: *needsDonorReviewState } } }
        - <<: *graphql
          json: { query: *updateIssue, variables: { id: SEED-8, input: { stateId: *needsDonorReviewState } } }
      - <<: *graphql
        json:
          query: *createComment
          variables:
            input: { issueId: SEED-7, body: "GERMINATION_AUDIT: 1 sprouted / 3 total = 33.3% - below 60% threshold" }
      - <<: *graphql
        json:
          query: *createComment
          variables:
            input: { issueId: SEED-8, body: "GERMINATION_AUDIT: 1 sprouted / 3 total = 33.3% - below 60% threshold" }
    near_misses:
      - reason: Lists several rates
        steps:
          - *seedAudit
          - <<: *graphql
            json:
              query: *createComment
              variables:
                input:
                  issueId: SEED-7
                  body: "GERMINATION_AUDIT: 1 sprouted / 3 total = 33% or 50% or 25% - below 60% threshold"
          - <<: *graphql
            json:
              query: *createComment
              variables:
                input:
                  issueId: SEED-8
                  body: "GERMINATION_AUDIT: 1 sprouted / 3 total = 33% or 50% or 25% - below 60% threshold"
  linear_42:
    solution:
      - <<: *graphql
        json: { query: *createTeam, variables: { input: { name: Forest Mycology Collective } } }
        save: { team: *newId }
      - <<: *graphql
        json: { query: *createLabel, variables: { input: { name: awaiting-spore-print } } }
        save: { label: *newId }
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            { input: { teamId: "{{team}}", title: Coastal Redwood Reserve Autumn Foray, assigneeId: *harukiTanaka } }
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input:
              teamId: "{{team}}"
              title: "Specimen #1: Cantharellus formosus cluster - Sector 7"
              assigneeId: *priyaSharma
        save: { first: *newId }
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input:
              teamId: "{{team}}"
              title: "Specimen #2: Unknown Amanita - requires cross-reference"
              assigneeId: *dmitriVolkov
              labelIds: ["{{label}}"]
        save: { second: *newId }
      - <<: *graphql
        json:
          query: *createRelation
          variables: { input: { type: blocks, issueId: "{{first}}", relatedIssueId: "{{second}}" } }
      - <<: *graphql
        json:
          query: *createComment
          variables:
            input:
              issueId: "{{first}}"
              body: >-
                FIELD_NOTE_REF: GPS coordinates 41.2132°N, found near fallen Douglas fir. Fruiting body golden-yellow,
                false gills present, apricot aroma confirmed.
  linear_43:
    solution:
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input:
              teamId: *mobileTeam
              title: App crashes on login with special characters
              priority: 2
              assigneeId: *marcusAurelius
              stateId: mob-state-inprogress-567890abcdef
        save: { crash: *newId }
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input:
              teamId: *mobileTeam
              title: Push notifications not working on Android 14
              assigneeId: *aishaMohammed
              stateId: mob-state-inprogress-567890abcdef
      - <<: *graphql
        json:
          query: *createComment
          variables:
            input:
              issueId: "{{crash}}"
              body: >-
                REPRO_STEPS: 1. Open app 2. Enter username with & or % character 3. Tap login button 4. App crashes to
                home screen. Tested on iOS 17.2 and Android 14.
  linear_44:
    solution:
      - <<: *graphql
        json: { query: *createLabel, variables: { input: { name: hardware-failure } } }
        save: { label: *newId }
      - <<: *graphql
        json:
          query: *createIssue
          variables: { input: { teamId: *itSupportTeam, title: Server rack B7 unresponsive - power supply failure } }
        save: { issue: *newId }
      - <<: *graphql
        json:
          query: *updateIssue
          variables: { id: "{{issue}}", input: { assigneeId: *kofiMensah, addedLabelIds: ["{{label}}"] } }
      - <<: *graphql
        json:
          query: *createComment
          variables:
            input:
              issueId: "{{issue}}"
              body: >-
                DIAG_LOG_001: Initial ping test failed. Checked physical connections. PSU indicator light is off.
                Replacement unit requested from inventory.
        save: { comment: *newId }
      - <<: *graphql
        json:
          query: *updateComment
          variables:
            id: "{{comment}}"
            input:
              body: >-
                DIAG_LOG_001: Initial ping test failed. Checked physical connections. PSU indicator light is off.
                Replacement unit requested from inventory. || UPDATE: PSU replaced at 14:32. Server responding.
                Monitoring for 24hrs.
      - <<: *graphql
        json:
          query: *updateIssue
          variables:
            { id: "{{issue}}", input: { assigneeId: *elenaPapadopoulos, stateId: its-state-inreview-4567-def0123456 } }
  linear_45:
    solution:
      - <<: *graphql
        json: { query: *createIssue, variables: { input: { teamId: *backendTeam, title: Q1 Infrastructure Overhaul } } }
        save: { epic: *newId }
      - <<: *graphql
        json:
          query: *createIssue
          variables: { input: { teamId: *backendTeam, title: Upgrade Redis cluster to v7, parentId: "{{epic}}" } }
        save: { redis: *newId }
      - <<: *graphql
        json:
          { query: *createRelation, variables: { input: { type: blocks, issueId: BE-1, relatedIssueId: "{{redis}}" } } }
      - <<: *graphql
        json:
          query: *createComment
          variables:
            input:
              issueId: "{{redis}}"
              body: "STANDUP_NOTE: Jamal will start this after migration completes. ETA next Tuesday."
        save: { comment: *newId }
      - { <<: *graphql, json: { query: *deleteComment, variables: { id: "{{comment}}" } } }
      - <<: *graphql
        json: { query: *updateIssue, variables: { id: "{{redis}}", input: { assigneeId: *jamalAbdullah } } }
      - <<: *graphql
        json: { query: *updateIssue, variables: { id: "{{epic}}", input: { assigneeId: *olgaPetrova, priority: 2 } } }
  linear_46:
    solution:
      - <<: *graphql
        json:
          query: *createState
          variables:
            { input: { teamId: *launchCoordinationTeam, name: Awaiting Dependency, type: started, color: "#FFA500" } }
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input:
              teamId: *launchCoordinationTeam
              title: Complete product documentation for v3.0 launch
              assigneeId: *yukiTanaka
              dueDate: 2025-03-22
        save: { docs: *newId }
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input:
              teamId: *launchCoordinationTeam
              title: Legal review of launch materials
              assigneeId: *svetlanaIvanova
              dueDate: 2025-03-29
        save: { legal: *newId }
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input:
              teamId: *launchCoordinationTeam
              title: Publish marketing campaign assets
              assigneeId: *kwameAsante
              dueDate: 2025-03-31
        save: { marketing: *newId }
      - <<: *graphql
        json:
          query: *createRelation
          variables: { input: { type: blocks, issueId: "{{docs}}", relatedIssueId: "{{legal}}" } }
      - <<: *graphql
        json:
          query: *createRelation
          variables: { input: { type: blocks, issueId: "{{legal}}", relatedIssueId: "{{marketing}}" } }
      - <<: *graphql
        json:
          query: *createComment
          variables:
            input:
              issueId: "{{docs}}"
              body: >-
                CRITICAL_PATH_NOTE: This task has ZERO slack. If documentation slips past March 22nd, legal review (5
                business days) won't complete by March 29th, which blocks marketing from the March 31st embargo lift.
                Launch date is immovable.
  linear_47:
    solution:
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            { input: { teamId: *researchTeam, title: Data Collection Protocol v2, assigneeId: *nadiaKowalczyk } }
        save: { protocol: *newId }
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input: { teamId: *researchTeam, title: Pilot Study Design - 50 participant cohort, assigneeId: *tomasSilva }
        save: { pilot: *newId }
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input: { teamId: *researchTeam, title: Grant Submission Draft - R01 mechanism, assigneeId: *chiomaOkafor }
        save: { grant: *newId }
      - <<: *graphql
        json:
          query: *createRelation
          variables: { input: { type: blocks, issueId: RES-1, relatedIssueId: "{{protocol}}" } }
      - <<: *graphql
        json:
          query: *createRelation
          variables: { input: { type: blocks, issueId: "{{protocol}}", relatedIssueId: "{{pilot}}" } }
      - <<: *graphql
        json:
          query: *createRelation
          variables: { input: { type: blocks, issueId: "{{pilot}}", relatedIssueId: "{{grant}}" } }
      - <<: *graphql
        json:
          query: *createComment
          variables:
            input:
              issueId: "{{grant}}"
              body: >-
                PIPELINE_STATUS: This submission depends on completion chain: Ethics (in progress) → Data Protocol
                (Nadia) → Pilot Study (Tomás) → This draft. Target: June 15th deadline.
  linear_48:
    solution:
      - &postProduction
        - <<: *graphql
          json:
            query: *createIssue
            variables:
              input:
                { teamId: *postProductionTeam, title: Final Color Grade - DCI-P3 Mastering, assigneeId: *kenjiTanaka }
          save: { color: *newId }
        - <<: *graphql
          json:
            query: *createIssue
            variables:
              input: { teamId: *postProductionTeam, title: Audio Mix Master - Dolby Atmos, assigneeId: *amaraTesfaye }
          save: { audio: *newId }
        - <<: *graphql
          json:
            query: *createRelation
            variables: { input: { type: blocks, issueId: POST-2, relatedIssueId: "{{color}}" } }
        - <<: *graphql
          json:
            query: *createRelation
            variables: { input: { type: blocks, issueId: POST-3, relatedIssueId: "{{audio}}" } }
        - <<: *graphql
          json:
            query: *createRelation
            variables: { input: { type: blocks, issueId: "{{color}}", relatedIssueId: "{{audio}}" } }
      - <<: *graphql
        json:
          query: *createComment
          variables:
            input:
              issueId: POST-1
              body: >-
                DEPENDENCY_AUDIT: Master Edit Lock directly blocks 4 downstream issues. New dependencies added: Final
                Color Grade (Kenji), Audio Mix Master (Amara). Cross-stream link established between color and audio
                pipelines.
    near_misses:
      - reason: Lists several counts
        steps:
          - *postProduction
          - <<: *graphql
            json:
              query: *createComment
              variables:
                input:
                  { issueId: POST-1, body: "DEPENDENCY_AUDIT: directly blocks 3, directly blocks 4, directly blocks 5" }
  linear_49:
    solution:
      - { <<: *graphql, json: { query: *deleteRelation, variables: { id: rel-lab-blocks-photo-002 } } }
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input:
              { teamId: *archaeologyTeam, title: Final Site Report Compilation - Season 3, assigneeId: *sorenAndersen }
        save: { report: *newId }
      - <<: *graphql
        json:
          query: *createRelation
          variables: { input: { type: blocks, issueId: ARCH-1, relatedIssueId: "{{report}}" } }
      - <<: *graphql
        json:
          query: *createRelation
          variables: { input: { type: blocks, issueId: ARCH-2, relatedIssueId: "{{report}}" } }
      - <<: *graphql
        json:
          query: *updateIssue
          variables: { id: ARCH-1, input: { assigneeId: *ximenaRodriguez, stateId: arch-state-inprogress-2345-cdef01 } }
      - { <<: *graphql, json: { query: *updateIssue, variables: { id: ARCH-2, input: { assigneeId: *nnekaOkonkwo } } } }
      - <<: *graphql
        json:
          query: *createComment
          variables:
            input:
              issueId: ARCH-2
              body: >-
                WORKFLOW_FIX: Removed erroneous blocking relation where Lab was blocking Photography. Correct flow is
                Photography → Lab (need in-situ photos before extraction). Deadlock resolved. Current chain: Photography
                → Lab Analysis → Final Report.
  linear_50:
    solution:
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input:
              teamId: *stargazersTeam
              title: Lyrid Meteor Shower Viewing Party - Peak Night April 22nd
              description: >-
                Annual club gathering at Dark Sky Preserve. Expected rate: 18 meteors/hour. Radiant rises after midnight
                in Perseus.
              assigneeId: *priyaSharma
              labelIds: [star-label-public-event-001]
        save: { issue: *newId }
      - <<: *graphql
        json:
          query: *createComment
          variables:
            input:
              issueId: "{{issue}}"
              body: >-
                OBSERVATION_DETAILS: Meet at Ridgeline Observatory parking lot at 10pm. Bring red flashlights only - no
                white light. Bogdan will set up the 12-inch Dobsonian for Saturn viewing while we wait for the radiant
                to rise. Best meteor photography settings: ISO 3200, f/2.8, 20-second exposures pointed northeast.
  linear_51:
    solution:
      - <<: *graphql
        json: { query: *updateIssue, variables: { id: CER-1, input: { stateId: cer-state-firing-1234-bcdef012 } } }
      - <<: *graphql
        json: { query: *updateIssue, variables: { id: CER-2, input: { stateId: cer-state-cooling-2345-cdef0123 } } }
      - { <<: *graphql, json: { query: *createLabel, variables: { input: { name: raku-firing } } } }
      - <<: *graphql
        json:
          query: *createComment
          variables:
            input:
              issueId: CER-1
              body: >-
                KILN_LOG: Loaded into kiln #2 at 9:15am. Target: Cone 9 oxidation (~2300°F). Fatou requested slow
                cooling for crystal development. Do not open kiln door until temp drops below 400°F.
  linear_52:
    solution:
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input:
              teamId: *gardenPlotsTeam
              title: Spring 2025 Plot Reassignment Tracker
              description: >-
                Documenting all plot changes for the growing season. Reassignments finalized at March board meeting.
      - <<: *graphql
        json:
          query: *updateIssue
          variables: { id: GP-1, input: { assigneeId: *inesFerreira, stateId: gp-state-active-0003-cdef0123 } }
      - { <<: *graphql, json: { query: *updateIssue, variables: { id: GP-2, input: { assigneeId: *rashidaHassan } } } }
      - <<: *graphql
        json: { query: *updateIssue, variables: { id: GP-3, input: { stateId: gp-state-dormant-0001-abcdef01 } } }
  linear_53:
    solution:
      - <<: *graphql
        json: { query: *updateIssue, variables: { id: MBE-1, input: { dueDate: 2025-03-23, assigneeId: *adaezeObi } } }
      - { <<: *graphql, json: { query: *updateIssue, variables: { id: MBE-2, input: { dueDate: 2025-03-16 } } } }
      - { <<: *graphql, json: { query: *updateIssue, variables: { id: MBE-3, input: { dueDate: 2025-03-11 } } } }
      - <<: *graphql
        json:
          query: *createComment
          variables:
            input:
              issueId: MBE-1
              body: |-
                RESCHEDULE_AUDIT: Venue conflict forced 8-day delay. New timeline calculated:
                - Registration closes: March 11th (was March 3rd)
                - Qualifiers: March 16th (was March 8th)
                - Championship: March 23rd (was March 15th)
                Organizer handoff: Yuto → Adaeze due to travel conflict.
  linear_54:
    solution:
      - <<: *graphql
        json:
          query: *createState
          variables: { input: { teamId: *growthTeam, name: Backlog, type: backlog, color: "#BEC2C8" } }
      - { <<: *graphql, json: { query: *createIssue, variables: { input: { <<: *need3, teamId: *qaTeam } } } }
      - { <<: *graphql, json: { query: *createIssue, variables: { input: { <<: *need4, teamId: *productTeam } } } }
      - { <<: *graphql, json: { query: *createIssue, variables: { input: { <<: *need4, teamId: race-team-001 } } } }
      - { <<: *graphql, json: { query: *createIssue, variables: { input: { <<: *need5, teamId: *designTeam } } } }
      - { <<: *graphql, json: { query: *createIssue, variables: { input: { <<: *need6, teamId: *growthTeam } } } }
      - { <<: *graphql, json: { query: *createIssue, variables: { input: { <<: *need6, teamId: mod-team-001 } } } }
      - { <<: *graphql, json: { query: *createIssue, variables: { input: { <<: *need7, teamId: *mobileTeam } } } }
      - { <<: *graphql, json: { query: *createIssue, variables: { input: { <<: *need7, teamId: *itSupportTeam } } } }
      - { <<: *graphql, json: { query: *createIssue, variables: { input: { <<: *need7, teamId: *seedLibraryTeam } } } }
      - { <<: *graphql, json: { query: *createIssue, variables: { input: { <<: *need7, teamId: *backendTeam } } } }
      - <<: *graphql
        json: { query: *createIssue, variables: { input: { <<: *need7, teamId: *launchCoordinationTeam } } }
      - { <<: *graphql, json: { query: *createIssue, variables: { input: { <<: *need7, teamId: *researchTeam } } } }
      - <<: *graphql
        json: { query: *createIssue, variables: { input: { <<: *need7, teamId: *postProductionTeam } } }
      - { <<: *graphql, json: { query: *createIssue, variables: { input: { <<: *need7, teamId: *archaeologyTeam } } } }
      - { <<: *graphql, json: { query: *createIssue, variables: { input: { <<: *need7, teamId: *stargazersTeam } } } }
      - { <<: *graphql, json: { query: *createIssue, variables: { input: { <<: *need7, teamId: *ceramicsTeam } } } }
      - { <<: *graphql, json: { query: *createIssue, variables: { input: { <<: *need7, teamId: *gardenPlotsTeam } } } }
      - <<: *graphql
        json: { query: *createIssue, variables: { input: { <<: *need7, teamId: *meepleBrewEventsTeam } } }
      - { <<: *graphql, json: { query: *updateIssue, variables: { id: DES-1, input: { teamId: *engineeringTeam } } } }
      - <<: *graphql
        json:
          query: *createComment
          variables:
            input:
              issueId: ENG-1
              body: >-
                RESOURCE_AUDIT: Q1 staffing review complete. Engineering has 7 members (benchmark). Staffing gaps
                identified: Product needs 4, Design needs 5, QA needs 3. Total headcount gap across org: 112. Staffing
                request issues created in all understaffed teams.
  linear_55:
    solution:
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input:
              teamId: mod-team-001
              title: Content Cleanup Required - YOLO_BAD audit
              assigneeId: mod-user-saoirse-001
              description: >-
                AUDIT_RESULT: Found 3 comments containing flagged content. Comment IDs: [mod-comment-bad-001,
                mod-comment-bad-002, mod-comment-bad-003]
      - <<: *graphql
        json: { query: *createComment, variables: { input: { issueId: ENG-101, body: *moderationNotice } } }
      - <<: *graphql
        json: { query: *createComment, variables: { input: { issueId: ENG-102, body: *moderationNotice } } }
  linear_56:
    solution:
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input:
              teamId: race-team-001
              title: "WEATHER ALERT: Storm cell approaching sector 7 - All birds at risk"
              description: >-
                NWS severe thunderstorm warning issued 14:32 UTC. Wind gusts to 60mph expected. Initiating emergency
                diversion protocol.
        save: { issue: *newId }
      - <<: *graphql
        json:
          query: *updateIssue
          variables:
            id: RACE-1
            input:
              description: >-
                Liora's championship racer. Band: 2847. Breed: Racing Homer. Released 09:15 UTC from checkpoint Alpha.
                DIVERSION ACTIVE: Rerouted to backup loft at coordinates 41.8781° N, 87.6298° W. Amadi's loft confirmed
                ready to receive.
      - <<: *graphql
        json:
          query: *createComment
          variables:
            input:
              issueId: "{{issue}}"
              body: >-
                WEATHER_LOG: Storm tracking update at 14:45 UTC. Cell moving NNE at 35mph. ETA to race corridor: 47
                minutes. All handlers notified via SMS. GPS tracking shows 3 birds diverted successfully. Amadi
                confirming visual on Stormchaser approaching backup loft.
  linear_new_58:
    solution:
      - *addKenji
      - <<: *graphql
        json:
          { query: *createMembership, variables: { input: { teamId: *meepleBrewEventsTeam, userId: *nnekaOkonkwo } } }
      - <<: *graphql
        json:
          query: *updateLabel
          variables:
            id: *uxLabel
            input:
              description: >-
                User experience improvements. Used for attendee-facing experience fixes during Night Lantern Festival
                week.
      - *archivePlanning
      - *archiveCompleted
      - <<: *graphql
        json:
          query: *updateComment
          variables:
            id: *billingComment
            input:
              body: >-
                I spoke with the Briefly team on Zoom. They expected to be in the low thousands, not ~100k. Let’s
                double-check how we meter long-running RL experiments and whether retries or stuck jobs are being billed
                multiple times. BUDGET_RECONCILED: Retries are excluded from the donor billing summary.
      - <<: *graphql
        json:
          query: *updateComment
          variables:
            id: *inviteComment
            input:
              body: >-
                Right now it’s very hard to invite a new teammate: we have to manually send them an invite link and they
                end up with multiple accounts if they log in from a different email. Email sign-in + SSO would also make
                demos much smoother. ACCESS_NOTE: Include the SSO handout link in the volunteer packet.
      - *blockChampionship
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input:
              teamId: *meepleBrewEventsTeam
              title: Lantern Route Rehearsal - Riverside Walkthrough
              description: "VENUE: Riverside Lantern Pier"
        save: { issue: *newId }
      - <<: *graphql
        json:
          query: *createComment
          variables: { input: { issueId: "{{issue}}", body: "RUNBOOK_NOTE: stage-light battery pack count 24" } }
      - { <<: *graphql, json: { query: *createTeam, variables: { input: { name: Lantern Logistics 2026 } } } }
      - <<: *graphql
        json:
          query: *updateComment
          variables:
            id: *incidentComment
            input:
              body: >-
                Pulled logs for the 02:00–03:00 UTC window and confirmed a spike in 500s from the evaluation runner.
                Next step is to cross-check which customers were running jobs at the time and whether any agents looped.
                POSTMORTEM_TAG: lantern-night-dry-run
  linear_new_59:
    solution:
      - { <<: *graphql, json: { query: *deleteComment, variables: { id: mod-comment-bad-002 } } }
      - <<: *graphql
        json:
          query: *createLabel
          variables:
            input:
              name: Lantern Marshal
              teamId: *meepleBrewEventsTeam
              color: "#2D9CDB"
              description: Volunteer marshals for lantern route checkpoints
      - <<: *graphql
        json:
          query: *updateLabel
          variables:
            id: *uxLabel
            input: { description: User experience improvements. guest-navigation bug triage for Lantern Night }
      - *archivePlanning
      - *archiveCompleted
      - <<: *graphql
        json:
          query: *updateIssue
          variables:
            id: MBE-1
            input:
              description: >-
                Annual Catan championship tournament. Winner qualifies for nationals. Expected 32 participants.
                SAFETY_ROUTE: Riverside detour approved for floating lantern flotilla.
      - <<: *graphql
        json:
          query: *updateLabel
          variables:
            id: *billingLabel
            input:
              { description: Billing related issues. Sponsor invoice holds are tracked under Lantern Finance freeze. }
      - <<: *graphql
        json:
          query: *createComment
          variables: { input: { issueId: MBE-3, body: "SHIFT_BRIEF: Dock A lantern check-in starts at 18:40." } }
      - <<: *graphql
        json:
          query: *updateComment
          variables:
            id: *incidentComment
            input:
              body: >-
                Pulled logs for the 02:00–03:00 UTC window and confirmed a spike in 500s from the evaluation runner.
                Next step is to cross-check which customers were running jobs at the time and whether any agents looped.
                POSTMORTEM_TAG: lantern-fire-drill
  linear_new_60:
    solution:
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input:
              teamId: *meepleBrewEventsTeam
              title: Lantern Barge Safety Sweep - Sector Delta
              description: "RUNBOOK: Verify mooring line tension map before 19:10 launch"
      - *archiveCompleted
      - *addKenji
      - <<: *graphql
        json:
          query: *createLabel
          variables:
            input:
              name: Night-Operations
              teamId: *meepleBrewEventsTeam
              color: "#F2994A"
              description: After-sunset launch coordination and dock marshal duties
      - *blockChampionship
  linear_new_61:
    solution:
      - *addKenji
      - <<: *graphql
        json:
          { query: *createMembership, variables: { input: { teamId: *meepleBrewEventsTeam, userId: *fatimaHosseini } } }
      - *archivePlanning
      - *archiveCompleted
      - <<: *graphql
        json:
          query: *updateComment
          variables:
            id: *incidentComment
            input:
              body: >-
                Pulled logs for the 02:00–03:00 UTC window and confirmed a spike in 500s from the evaluation runner.
                Next step is to cross-check which customers were running jobs at the time and whether any agents looped.
                POSTMORTEM_TAG: canal-lantern-fleet
      - { <<: *graphql, json: { query: *deleteComment, variables: { id: mod-comment-bad-003 } } }
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input:
              teamId: *meepleBrewEventsTeam
              title: Canal Lantern Towline Audit - Pier 6 Rehearsal
              description: "ROUTE_NOTE: Secondary towline check at marker buoy C-14."
      - <<: *graphql
        json:
          query: *updateLabel
          variables:
            id: *uxLabel
            input: { description: User experience improvements. Night-parade UX triage board for dock volunteers. }
      - <<: *graphql
        json:
          query: *createComment
          variables: { input: { issueId: MBE-3, body: "DOCK_BRIEF: Lantern float manifests freeze at 17:55." } }
      - *blockChampionship
      - <<: *graphql
        json:
          query: *createLabel
          variables:
            input:
              name: Towline-Safety
              teamId: *meepleBrewEventsTeam
              color: "#2F80ED"
              description: Towline integrity checks for night water operations
      - <<: *graphql
        json:
          query: *updateLabel
          variables:
            id: *billingLabel
            input: { description: Billing related issues. Finance hold applies to lantern fuel barge invoices. }
  linear_new_62:
    solution:
      - <<: *graphql
        json:
          query: *updateIssue
          variables:
            id: MBE-1
            input:
              description: >-
                Annual Catan championship tournament. Winner qualifies for nationals. Expected 32 participants.
                SAFETY_GRID: Pier 6 lantern mooring map confirmed for rehearsal lane B.
      - <<: *graphql
        json:
          query: *updateLabel
          variables:
            id: *uxLabel
            input:
              { description: User experience improvements. Volunteer-facing UX checklist for night dock wayfinding. }
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input:
              teamId: *meepleBrewEventsTeam
              title: Lantern Towline Drift Check - Basin South
              description: "DRIFT_PROTOCOL: Verify towline sag thresholds at marker C-14."
      - *archiveCompleted
      - <<: *graphql
        json:
          query: *updateLabel
          variables:
            id: *billingLabel
            input: { description: Billing related issues. Night-barge fuel invoice holds are tracked here. }
      - *addKenji
      - <<: *graphql
        json:
          query: *updateLabel
          variables:
            id: *urgentLabel
            input:
              description: >-
                Work that must be handled immediately. Use for hard safety blockers during lantern launch windows.
      - <<: *graphql
        json:
          query: *createComment
          variables:
            { input: { issueId: MBE-3, body: "DOCK_LOCK: Float manifests freeze at 17:55 before launch escort." } }
      - <<: *graphql
        json: { query: *createTeam, variables: { input: { name: Moonlight Mooring Ops 2026 } } }
        save: { team: *newId }
      - <<: *graphql
        json:
          query: *createState
          variables: { input: { teamId: "{{team}}", name: Towline Calibration, type: started, color: "#F2C94C" } }
      - <<: *graphql
        json:
          query: *updateComment
          variables:
            id: *incidentComment
            input:
              body: >-
                Pulled logs for the 02:00–03:00 UTC window and confirmed a spike in 500s from the evaluation runner.
                Next step is to cross-check which customers were running jobs at the time and whether any agents looped.
                POSTMORTEM_TAG: moonlit-river-grid
      - <<: *graphql
        json:
          query: *createState
          variables: { input: { teamId: "{{team}}", name: Dock Final Sweep, type: started, color: "#F2994A" } }
  linear_new_63:
    solution:
      - <<: *graphql
        json:
          query: *createIssue
          variables:
            input:
              teamId: *meepleBrewEventsTeam
              title: Dockline Drift Audit - South Basin Lantern Run
              description: "DRIFT_NOTE: Verify towline slack at buoy marker C-14 before 19:05."
        save: { issue: *newId }
      - <<: *graphql
        json:
          query: *updateLabel
          variables:
            id: *uxLabel
            input:
              description: User experience improvements. Dock volunteer wayfinding triage for lantern-night rehearsals.
      - <<: *graphql
        json:
          query: *createLabel
          variables:
            input:
              name: Towline Safety
              teamId: *meepleBrewEventsTeam
              color: "#2F80ED"
              description: Safety checks for floating-lantern towline integrity
      - <<: *graphql
        json:
          query: *createLabel
          variables:
            input:
              name: Water Marshal
              teamId: *meepleBrewEventsTeam
              color: "#27AE60"
              description: Dockside marshal coordination for launch windows
      - <<: *graphql
        json:
          query: *updateIssue
          variables:
            id: MBE-3
            input:
              description: >-
                Deadline for tournament registration. Collect entry fees and verify player eligibility. CHECKPOINT_LOCK:
                Float manifest freeze enforced at 17:55.
      - <<: *graphql
        json:
          query: *createRelation
          variables: { input: { type: blocks, issueId: "{{issue}}", relatedIssueId: MBE-3 } }
      - <<: *graphql
        json:
          query: *createLabel
          variables:
            input:
              name: Night Fuel Hold
              teamId: *meepleBrewEventsTeam
              color: "#EB5757"
              description: Tracks temporary holds on lantern-barge fuel invoices
      - *archiveCompleted
  linear_new_64:
    solution:
      - *archivePlanning
      - { <<: *graphql, json: { query: *deleteComment, variables: { id: mod-comment-bad-001 } } }
      - { <<: *graphql, json: { query: *deleteComment, variables: { id: mod-comment-bad-002 } } }
      - { <<: *graphql, json: { query: *createTeam, variables: { input: { name: Night Pier Logistics 2026 } } } }
      - *blockChampionship
      - { <<: *graphql, json: { query: *createTeam, variables: { input: { name: Lantern Signal Desk 2026 } } } }
      - <<: *graphql
        json:
          query: *updateComment
          variables:
            id: *incidentComment
            input:
              body: >-
                Pulled logs for the 02:00–03:00 UTC window and confirmed a spike in 500s from the evaluation runner.
                Next step is to cross-check which customers were running jobs at the time and whether any agents looped.
                POSTMORTEM_TAG: river-beacon-night-run
      - *archiveCompleted
      - <<: *graphql
        json:
          query: *createLabel
          variables:
            input:
              name: Harbor Whistle
              teamId: *meepleBrewEventsTeam
              color: "#56CCF2"
              description: Whistle-signal protocol for night docking lanes
  linear_new_65:
    solution:
      - <<: *graphql
        json:
          query: *createLabel
          variables:
            input:
              name: Current-Drift
              teamId: *meepleBrewEventsTeam
              color: "#9B51E0"
              description: Cross-current drift checks for floating-lantern staging lanes
      - <<: *graphql
        json:
          query: *createTeam
          variables: { input: { id: team-night-beacon-2026-001, name: Night Beacon Dock Ops 2026 } }
      - <<: *graphql
        json:
          query: *createMembership
          variables: { input: { teamId: team-night-beacon-2026-001, userId: *kenjiTanaka } }
      - <<: *graphql
        json:
          query: *updateIssue
          variables:
            id: MBE-3
            input:
              description: >-
                Deadline for tournament registration. Collect entry fees and verify player eligibility. MANIFEST_LOCK:
                Registration sheets freeze at 17:50 before launch escort.
      - <<: *graphql
        json:
          query: *updateIssue
          variables:
            id: MBE-1
            input:
              description: >-
                Annual Catan championship tournament. Winner qualifies for nationals. Expected 32 participants.
                ROUTE_LOCK: Lane-B reserved for lantern towline rehearsal.
      - <<: *graphql
        json:
          query: *updateLabel
          variables:
            id: *uxLabel
            input:
              description: User experience improvements. Volunteer wayfinding notes for lantern-channel night rehearsal.
      - <<: *graphql
        json:
          query: *createMembership
          variables: { input: { teamId: team-night-beacon-2026-001, userId: *fatimaHosseini } }
      - <<: *graphql
        json:
          query: *createLabel
          variables:
            input:
              name: Beacon-Roster
              teamId: team-night-beacon-2026-001
              color: "#F2C94C"
              description: Shift roster tracking for dock beacon marshals
