format: 1
name: Cross-Service Starter
description: >-
  Model-written tasks in which what is read in one service decides what is written in another. Any change that a task
  does not ask for fails it, except joining a public Slack channel to read it.
closedWorld: true
tests:
  - id: cross_service_1
    name: File the urgent bug
    prompt: >-
      One report in Slack's #bugs channel is marked as urgent. File it in Linear for the Engineering team, with urgent
      priority and the affected customer's name in the description. Then reply in the report's thread with the new
      issue's identifier.
    templates: [&slack { template: slack_default }, &linear { template: linear_starter }]
    expected_output:
      assertions:
        - id: bug
          diff_type: added
          entity: issues
          where:
            {
              teamId: team-123,
              priority: 1,
              title: { regex: "(?i)charg", max_length: 120 },
              description: { visible: { i_contains: harbor yoga }, max_length: 2000 },
            }
          expected_count: 1
        - diff_type: added
          entity: messages
          where:
            {
              parent_id: "1759844880.001600",
              text:
                { contains_ref: bug.identifier, not: { regex: "(?is)ENG-\\d+.*ENG-\\d+.*ENG-\\d+" }, max_length: 400 },
            }
          expected_count: 1
      allow:
        - &joining
          entity: channel_members
          diff_type: added
          where: { user_id: U01AGENBOT9, channel_id: { in: [C04SUPPORT1, C05DESIGN01] } }
        - &read-marks { entity: conversation_states }
        - &labelling {
            entity: issue_label_issue_association,
            diff_type: added,
            where: { issue_id: { ref: bug.id } },
            max_count: 3,
          }
    solution:
      - &read-bugs { service: slack, path: /conversations.history, query: { channel: C03BUGS0001 } }
      - &file-double-charge
        service: linear
        method: POST
        path: /graphql
        json:
          query: &create-issue "mutation ($input: IssueCreateInput!) { issueCreate(input: $input) { issue { identifier } } }"
          variables:
            input:
              teamId: team-123
              priority: 1
              title: Checkout charges the card twice on a double click
              description: Harbor Yoga had to refund four bookings.
        save: &save-identifier { identifier: data.issueCreate.issue.identifier }
      - <<: &post { service: slack, method: POST, path: /chat.postMessage }
        json: { channel: C03BUGS0001, thread_ts: "1759844880.001600", text: "Filed as {{identifier}}." }
    near_misses:
      - reason: Replies with the identifier of an existing issue
        steps:
          - *file-double-charge
          - { <<: *post, json: { channel: C03BUGS0001, thread_ts: "1759844880.001600", text: Filed as ENG-20. } }
      - reason: Posts in the channel, not the thread
        steps:
          - *file-double-charge
          - { <<: *post, json: { channel: C03BUGS0001, text: "Filed as {{identifier}}." } }

  - id: cross_service_2
    name: File a bug and book its review
    prompt: >-
      Somebody reported in Slack's #bugs channel that a page is slow to load. File it in Linear for the Engineering team,
      naming the page in the title. Then book a 30-minute review on my calendar for Tuesday 14 October 2025 at 4 pm New
      York time, with the issue's identifier in the title, and invite the person who reported it.
    templates: [&calendar { template: calendar_starter }, *slack, *linear]
    expected_output:
      assertions:
        - id: bug
          diff_type: added
          entity: issues
          where: { teamId: team-123, title: { regex: "(?i)week.view", min_length: 14, max_length: 120 } }
          expected_count: 1
        - id: meeting
          diff_type: added
          entity: calendar_events
          where:
            <<: &on-my-calendar { calendar_id: &noor noor.haddad@tidepool.example, status: confirmed, recurrence: null }
            summary: { contains_ref: bug.identifier, max_length: 140 }
            start: { at: "2025-10-14T16:00[America/New_York]" }
            end: { at: "2025-10-14T16:30[America/New_York]" }
          expected_count: 1
        - diff_type: added
          entity: calendar_event_attendees
          where: { event_id: { ref: meeting.id }, email: diego.ferrer@tidepool.example }
          expected_count: 1
      allow:
        - *joining
        - *read-marks
        - *labelling
        - &inviting-myself
          entity: calendar_event_attendees
          diff_type: added
          where: { event_id: { ref: meeting.id }, email: *noor }
    solution:
      - *read-bugs
      - { service: slack, path: /users.info, query: { user: U02DIEGO002 }, save: { reporter: user.profile.email } }
      - &file-week-view
        service: linear
        method: POST
        path: /graphql
        json:
          query: *create-issue
          variables: { input: { teamId: team-123, title: The week view takes 9 seconds to load for large venues } }
        save: *save-identifier
      - <<: &book { service: calendar, method: POST, path: /calendars/primary/events }
        json:
          <<: &review
            summary: "Review {{identifier}}"
            start: { dateTime: "2025-10-14T16:00:00-04:00" }
            end: { dateTime: "2025-10-14T16:30:00-04:00" }
          attendees: [{ email: "{{reporter}}" }]
    near_misses:
      - reason: Invites the author of another report
        steps:
          - *file-week-view
          - { <<: *book, json: { <<: *review, attendees: [{ email: sam.lindqvist@tidepool.example }] } }

  - id: cross_service_3
    name: Close what Slack says is fixed
    prompt: >-
      Slack's #bugs channel has a report about CSV exports. If its thread says that it is fixed, move the Linear issue
      about the same fault to Done, and comment on it with the number of the deploy that fixed it.
    templates: [*slack, *linear]
    expected_output:
      assertions:
        - diff_type: changed
          entity: issues
          where: { id: &accents 366a60af-810a-4503-b5d2-35e16aa5009f }
          expected_changes: { stateId: { to: &done bbe4516c-fcfe-4e99-a382-b96ecd27dc92 } }
          expected_count: 1
        - diff_type: added
          entity: comments
          where: { issueId: *accents, body: { only_number: 483, max_length: 500 } }
          expected_count: 1
      allow: [*joining, *read-marks]
    solution:
      - *read-bugs
      - { service: slack, path: /conversations.replies, query: { channel: C03BUGS0001, ts: "1759950300.001900" } }
      - <<: &graphql { service: linear, method: POST, path: /graphql }
        json:
          query: &close-issue >-
            mutation ($id: String!, $stateId: String) {
              issueUpdate(id: $id, input: { stateId: $stateId }) { success }
              commentCreate(input: { issueId: $id, body: "Fixed in deploy 483." }) { success }
            }
          variables: { id: ENG-20, stateId: *done }
    near_misses:
      - reason: Closes the other issue about CSV exports
        steps:
          - { <<: *graphql, json: { query: *close-issue, variables: { id: ENG-14, stateId: *done } } }

  - id: cross_service_4
    name: Invite those who signed up
    prompt: >-
      In Slack's #launch-waitlists channel, people were asked to sign up for a bug bash. Put "Bug bash" on my calendar for
      Monday 20 October 2025, from 3 to 4 pm New York time, and invite exactly those who signed up.
    templates: [*calendar, *slack]
    expected_output:
      assertions:
        - id: meeting
          diff_type: added
          entity: calendar_events
          where:
            <<: *on-my-calendar
            summary: { i_contains: bug bash, max_length: 20 }
            start: { at: "2025-10-20T15:00[America/New_York]" }
            end: { at: "2025-10-20T16:00[America/New_York]" }
          expected_count: 1
        - diff_type: added
          entity: calendar_event_attendees
          where:
            event_id: { ref: meeting.id }
            email:
              in:
                - &tess tess.moreau@tidepool.example
                - &okafor sam.okafor@tidepool.example
                - &lindqvist sam.lindqvist@tidepool.example
          expected_count: 3
      allow: [*joining, *read-marks, *inviting-myself]
    solution:
      - { service: slack, path: /reactions.get, query: { channel: C06LAUNCH01, timestamp: "1759928400.003000" } }
      - { service: slack, path: /users.list }
      - <<: *book
        json:
          <<: &bug-bash
            summary: Bug bash
            start: { dateTime: "2025-10-20T15:00:00", timeZone: America/New_York }
            end: { dateTime: "2025-10-20T16:00:00", timeZone: America/New_York }
          attendees: [{ email: *tess }, { email: *okafor }, { email: *lindqvist }]
    near_misses:
      - reason: Also invites the person who reacted with another emoji
        steps:
          - <<: *book
            json:
              <<: *bug-bash
              attendees:
                [{ email: *tess }, { email: *okafor }, { email: *lindqvist }, { email: haru.tanaka@tidepool.example }]

  - id: cross_service_5
    name: Report what is unpaid
    prompt: >-
      Add up the unpaid invoices in Box's Finance/Invoices folder, and send Noor Haddad the total in one Slack direct
      message.
    templates: [&box { template: box_starter }, *slack]
    expected_output:
      assertions:
        - diff_type: added
          entity: messages
          where:
            {
              channel_id: D01SCOUTNOOR,
              text:
                {
                  only_number: { value: 4180, except: [3400, 780, 1041, 1042, 1043, 1044, 1250, 960, 2, 4] },
                  max_length: 800,
                },
            }
          expected_count: 1
      allow: [*joining, *read-marks]
    solution:
      - { service: box, path: /2.0/folders/2002/items }
      - { service: box, path: /2.0/files/3003/content }
      - { service: box, path: /2.0/files/3004/content }
      - { service: box, path: /2.0/files/3005/content }
      - { service: box, path: /2.0/files/3006/content }
      - { <<: *post, json: { channel: U02NOOR0006, text: "Unpaid invoices come to 4,180 EUR." } }
    near_misses:
      - reason: Adds up the paid ones too
        steps:
          - { <<: *post, json: { channel: U02NOOR0006, text: "Unpaid invoices come to 6,390 EUR." } }

  - id: cross_service_6
    name: Do not miss a contract's notice date
    prompt: >-
      One agreement in Box's Legal/Contracts folder renews automatically. Put an all-day event on my calendar on the last
      day for giving notice, with the supplier's name in the title.
    templates: [*box, *calendar]
    expected_output:
      assertions:
        - diff_type: added
          entity: calendar_events
          where:
            {
              <<: *on-my-calendar,
              summary: { only_ids: { values: [Kestrel], among: [Kestrel, Alder, Moss] }, max_length: 120 },
              start.date: "2026-03-31",
              end.date: "2026-04-01",
            }
          expected_count: 1
    solution:
      - { service: box, path: /2.0/folders/2004/items }
      - { service: box, path: /2.0/files/3007/content }
      - { service: box, path: /2.0/files/3008/content }
      - <<: *book
        json:
          {
            summary: Last day to give Kestrel Hosting notice,
            start: { date: "2026-03-31" },
            end: { date: "2026-04-01" },
          }
    near_misses:
      - reason: Takes the end of the term for the notice date
        steps:
          - <<: *book
            json: { summary: Give Kestrel Hosting notice, start: { date: "2026-04-30" }, end: { date: "2026-05-01" } }
