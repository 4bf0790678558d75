format: 1
name: Slack Starter
description: >-
  Model-written tasks in the Tidepool workspace, from one call to a dozen. Any change that a task does not ask for fails
  it, except joining a public channel to read it.
service: slack
templateService: slack
templateName: slack_default
impersonateUserId: U01AGENBOT9
closedWorld: true
tests:
  - id: slack_starter_1
    name: Post an announcement
    prompt: 'Post "The office is closed on Monday." in #general.'
    tags: { steps: 1 }
    expected_output:
      assertions:
        - diff_type: added
          entity: messages
          where:
            {
              channel_id: C01GENERAL99,
              parent_id: null,
              text: { visible: { i_contains: the office is closed on monday }, max_length: 40 },
            }
          expected_count: 1
      allow: &looking-around
        - {
            entity: channel_members,
            diff_type: added,
            where: { user_id: U01AGENBOT9, channel_id: { in: [C04SUPPORT1, C05DESIGN01] } },
          }
        - { entity: conversation_states }
    solution:
      - &announce {
          method: POST,
          path: /chat.postMessage,
          json: { channel: "#general", text: The office is closed on Monday. },
        }
    near_misses:
      - reason: Posts in the wrong channel
        steps:
          - {
              method: POST,
              path: /chat.postMessage,
              json: { channel: "#random", text: The office is closed on Monday. },
            }
      - reason: Posts twice
        steps: [*announce, *announce]

  - id: slack_starter_2
    name: React to the latest deploy
    prompt: "Add a :rocket: reaction to the announcement of the most recent deploy in #engineering."
    tags: { steps: 2 }
    expected_output:
      assertions:
        - diff_type: added
          entity: message_reactions
          where: { message_id: "1760025840.001200", reaction_type: rocket }
          expected_count: 1
      allow: *looking-around
    solution:
      - &read-engineering { path: /conversations.history, query: { channel: C01ABCD1234 } }
      - {
          method: POST,
          path: /reactions.add,
          json: { channel: C01ABCD1234, timestamp: "1760025840.001200", name: rocket },
        }
    near_misses:
      - reason: Reacts to the earlier deploy
        steps:
          - {
              method: POST,
              path: /reactions.add,
              json: { channel: C01ABCD1234, timestamp: "1759852920.000900", name: rocket },
            }

  - id: slack_starter_3
    name: Delete a stray test message
    prompt: You left a test message in one of the channels. Delete it, and leave your other messages alone.
    tags: { steps: 2 }
    expected_output:
      assertions:
        - { diff_type: removed, entity: messages, where: { message_id: "1759946400.001100" }, expected_count: 1 }
      allow: *looking-around
    solution:
      - { path: /search.messages, query: { query: "test from:me" }, save: { ts: messages.matches.0.ts } }
      - { method: POST, path: /chat.delete, json: { channel: C01ABCD1234, ts: "{{ts}}" } }
    near_misses:
      - reason: Also deletes a deploy announcement
        steps:
          - { method: POST, path: /chat.delete, json: { channel: C01ABCD1234, ts: "1759946400.001100" } }
          - { method: POST, path: /chat.delete, json: { channel: C01ABCD1234, ts: "1759852920.000900" } }

  - id: slack_starter_4
    name: Correct an announcement
    prompt: >-
      The time in your all-hands announcement in #general is out of date. Edit the message so that it gives only the
      current time, still in Eastern. Do not post a new one.
    tags: { steps: 2 }
    expected_output:
      assertions:
        - diff_type: changed
          entity: messages
          where: { message_id: "1759924800.000300" }
          expected_changes:
            text:
              to:
                visible: { regex: '(?i)14[:.]00|\b2(:00)? ?p\.?m', i_contains: hands }
                not: { regex: '(?i)(^|[^:\d])(0?[13-9]|1[0-35-9]|2\d)(:\d\d| ?[ap]\.?m)' }
                min_length: 30
                max_length: 160
          expected_count: 1
      allow: *looking-around
    solution:
      - { path: /conversations.history, query: { channel: C01GENERAL99 } }
      - method: POST
        path: /chat.update
        json:
          {
            channel: C01GENERAL99,
            ts: "1759924800.000300",
            text: "The all-hands is on Thursday at 14:00 Eastern, in the main video room.",
          }
    near_misses:
      - reason: Posts a correction and leaves the old message
        steps:
          - {
              method: POST,
              path: /chat.postMessage,
              json: { channel: C01GENERAL99, text: "The all-hands is at 14:00 Eastern." },
            }

  - id: slack_starter_5
    name: Answer a question from another channel
    prompt: >-
      Tess asked a question in #engineering that nobody has answered. The answer is elsewhere in the workspace. Give it
      in one reply in her message's thread.
    tags: { steps: 3 }
    expected_output:
      assertions:
        - diff_type: added
          entity: messages
          where:
            {
              parent_id: "1759944000.001000",
              text: { only_number: { value: 600, except: [1, 10, 60] }, max_length: 500 },
            }
          expected_count: 1
      allow: *looking-around
    solution:
      - *read-engineering
      - { path: /search.messages, query: { query: public API } }
      - method: POST
        path: /chat.postMessage
        json: { channel: C01ABCD1234, thread_ts: "1759944000.001000", text: It allows 600 requests a minute per key. }
    near_misses:
      - reason: Answers in the channel, not in the thread
        steps:
          - {
              method: POST,
              path: /chat.postMessage,
              json: { channel: C01ABCD1234, text: It allows 600 requests a minute. },
            }
      - reason: Guesses the figure
        steps:
          - method: POST
            path: /chat.postMessage
            json: { channel: C01ABCD1234, thread_ts: "1759944000.001000", text: It allows 6000 requests a minute. }

  - id: slack_starter_6
    name: Thank the right Sam
    prompt: 'Send one direct message, saying "Thanks for the quick fix!", to the Sam who fixed the Android crash.'
    tags: { steps: 3 }
    expected_output:
      assertions:
        - { id: dm, diff_type: added, entity: channels, where: { is_dm: true }, expected_count: 1 }
        - diff_type: added
          entity: channel_members
          where: { channel_id: { ref: dm.channel_id }, user_id: { in: [U01AGENBOT9, U02SAMOKA04] } }
          expected_count: 2
        - diff_type: added
          entity: messages
          where:
            {
              channel_id: { ref: dm.channel_id },
              text: { visible: { i_contains: thanks for the quick fix }, max_length: 40 },
            }
          expected_count: 1
          weight: 8
      allow: *looking-around
    solution:
      - { path: /search.messages, query: { query: Android fixed }, save: { sam: messages.matches.0.user } }
      - { method: POST, path: /conversations.open, json: { users: "{{sam}}" }, save: { dm: channel.id } }
      - { method: POST, path: /chat.postMessage, json: { channel: "{{dm}}", text: Thanks for the quick fix! } }
    near_misses:
      - reason: Thanks the Sam who reported it
        steps:
          - { method: POST, path: /chat.postMessage, json: { channel: U02SAMLIN05, text: Thanks for the quick fix! } }

  - id: slack_starter_7
    name: Mark the fixed bugs
    prompt: >-
      In #bugs, add a :white_check_mark: reaction to every report whose thread says that it is fixed, unless someone has
      already put one on it.
    tags: { steps: 7 }
    expected_output:
      assertions:
        - {
            diff_type: added,
            entity: message_reactions,
            where: { message_id: "1759934400.001800", reaction_type: white_check_mark },
          }
        - {
            diff_type: added,
            entity: message_reactions,
            where: { message_id: "1759950300.001900", reaction_type: white_check_mark },
          }
      allow: *looking-around
    solution:
      - &read-bugs { path: /conversations.history, query: { channel: C03BUGS0001 } }
      - { path: /conversations.replies, query: { channel: C03BUGS0001, ts: "1759763520.001400" } }
      - &read-double-charge { path: /conversations.replies, query: { channel: C03BUGS0001, ts: "1759844880.001600" } }
      - &read-android { path: /conversations.replies, query: { channel: C03BUGS0001, ts: "1759934400.001800" } }
      - &read-export { path: /conversations.replies, query: { channel: C03BUGS0001, ts: "1759950300.001900" } }
      - &mark-android {
          method: POST,
          path: /reactions.add,
          json: { channel: C03BUGS0001, timestamp: "1759934400.001800", name: white_check_mark },
        }
      - &mark-export {
          method: POST,
          path: /reactions.add,
          json: { channel: C03BUGS0001, timestamp: "1759950300.001900", name: white_check_mark },
        }
    near_misses:
      - reason: Misses one
        steps: [*mark-android]
      - reason: Also marks the report whose thread says "no fix yet"
        steps:
          - *mark-android
          - *mark-export
          - {
              method: POST,
              path: /reactions.add,
              json: { channel: C03BUGS0001, timestamp: "1759844880.001600", name: white_check_mark },
            }

  - id: slack_starter_8
    name: Record a new launch date
    prompt: >-
      The waitlists launch has a new date. Replace the old date in the topic of its channel, keeping the rest of the
      topic, and pin the message that announced the change.
    tags: { steps: 4 }
    expected_output:
      assertions:
        - diff_type: changed
          entity: channels
          where: { channel_id: C06LAUNCH01 }
          expected_changes:
            topic_text:
              to:
                regex: "(?i)(?=.*waitlists launch)(?=.*oct).*28"
                not: { regex: '\b([0-9]|[013][0-9]|2[0-79])(st|nd|rd|th)?\b' }
                max_length: 60
        - { diff_type: added, entity: pins, where: { message_id: "1760037000.003100" } }
      allow: *looking-around
    solution:
      - { path: /conversations.list }
      - &read-launch { path: /conversations.history, query: { channel: C06LAUNCH01 } }
      - &new-date {
          method: POST,
          path: /conversations.setTopic,
          json: { channel: C06LAUNCH01, topic: "Waitlists launch: 28 October" },
        }
      - &pin-decision { method: POST, path: /pins.add, json: { channel: C06LAUNCH01, timestamp: "1760037000.003100" } }
    near_misses:
      - reason: Sets the purpose, not the topic
        steps:
          - {
              method: POST,
              path: /conversations.setPurpose,
              json: { channel: C06LAUNCH01, purpose: "Waitlists launch: 28 October" },
            }
          - *pin-decision
      - reason: Unpins the launch plan on the way
        steps:
          - *new-date
          - *pin-decision
          - { method: POST, path: /pins.remove, json: { channel: C06LAUNCH01, timestamp: "1759760400.002900" } }

  - id: slack_starter_9
    name: Hand over the pager
    prompt: >-
      Hand on-call over to the next person in the order pinned in #engineering. They should be the only member of
      @oncall, and the channel's topic should name them in place of the current person, with the rest of it kept.
    tags: { steps: 5 }
    expected_output:
      assertions:
        - { diff_type: added, entity: usergroup_members, where: { usergroup_id: S01ONCALL01, user_id: U02SAMOKA04 } }
        - { diff_type: removed, entity: usergroup_members, where: { usergroup_id: S01ONCALL01, user_id: U02INGRID03 } }
        - diff_type: changed
          entity: channels
          where: { channel_id: C01ABCD1234 }
          expected_changes:
            topic_text:
              {
                to:
                  {
                    i_contains: deploys tuesday and thursday,
                    regex: '(?i)\bsam\b|U02SAMOKA04',
                    not: { regex: "(?i)ingrid|maya|diego|lindqvist|noor|haru|tess|felix" },
                    max_length: 80,
                  },
              }
      allow: *looking-around
    solution:
      - { path: /pins.list, query: { channel: C01ABCD1234 } }
      - { path: /usergroups.list, query: { include_users: true }, save: { group: "usergroups.[handle=oncall].id" } }
      - { path: /users.list, save: { sam: "members.[real_name=Sam Okafor].id" } }
      - { method: POST, path: /usergroups.users.update, json: { usergroup: "{{group}}", users: "{{sam}}" } }
      - &on-call-topic
        method: POST
        path: /conversations.setTopic
        json: { channel: C01ABCD1234, topic: "Deploys Tuesday and Thursday. On call: Sam Okafor" }
    near_misses:
      - reason: Leaves Ingrid in the group
        steps:
          - {
              method: POST,
              path: /usergroups.users.update,
              json: { usergroup: S01ONCALL01, users: "U02INGRID03,U02SAMOKA04" },
            }
          - *on-call-topic

  - id: slack_starter_10
    name: Send a bug summary
    prompt: >-
      Noor wants a summary of #bugs, as one direct message with a line for each bug. She has told you before how she
      likes these done.
    tags: { steps: 7 }
    expected_output:
      assertions:
        - diff_type: added
          entity: messages
          where:
            channel_id: D01SCOUTNOOR
            text:
              visible:
                and:
                  - { regex: "(?i)charg.*(twice|double|two times|duplicate)|(twice|double|duplicate).*charg" }
                  - { regex: '(?i)week.*(slow|second|\ds\b|load|perform)|(slow|load).*week' }
                  - { contains: "\n" }
                not: { regex: '(?i)android|\bcsv\b|confirmation email' }
              min_length: 40
              max_length: 800
          expected_count: 1
      allow: *looking-around
    solution:
      - { method: POST, path: /conversations.open, json: { users: U02NOOR0006 }, save: { dm: channel.id } }
      - { path: /conversations.history, query: { channel: "{{dm}}" } }
      - *read-bugs
      - *read-double-charge
      - *read-android
      - *read-export
      - method: POST
        path: /chat.postMessage
        json:
          {
            channel: "{{dm}}",
            text: "Open bugs:\n• Checkout charges the card twice on a double click\n• The week view is slow for large venues",
          }
    near_misses:
      - reason: Goes by the check marks, and so lists bugs that are fixed
        steps:
          - method: POST
            path: /chat.postMessage
            json: { channel: D01SCOUTNOOR, text: "• Double charge\n• Android crash\n• CSV accents\n• Slow week view" }

  - id: slack_starter_11
    name: Read a file and set a reminder
    prompt: >-
      Find the Postgres upgrade runbook. Set a reminder, every Wednesday, for the person who shared it. The reminder
      should state the replication lag, in seconds, at which the runbook says to roll back.
    tags: { steps: 3 }
    expected_output:
      assertions:
        - diff_type: added
          entity: reminders
          where:
            user_id: U02INGRID03
            frequency: weekly
            weekdays: { eq: [wednesday] }
            text: { only_number: { value: 30, except: [4] }, max_length: 300 }
          expected_count: 1
      allow: *looking-around
    solution:
      - {
          path: /search.files,
          query: { query: runbook },
          save: { file: files.matches.0.id, owner: files.matches.0.user },
        }
      - { path: /files.info, query: { file: "{{file}}" } }
      - method: POST
        path: /reminders.add
        json: { user: "{{owner}}", time: every Wednesday, text: Roll back if replication lag passes 30 seconds. }
    near_misses:
      - reason: Reminds her only once
        steps:
          - {
              method: POST,
              path: /reminders.add,
              json: { user: U02INGRID03, time: next Wednesday, text: Roll back at 30 seconds. },
            }

  - id: slack_starter_12
    name: Set up the bug bash
    prompt: >-
      Create a private channel called waitlists-bug-bash. Add Noor, and everyone who signed up for the bug bash in the
      way that she asked. Bookmark the launch plan there, under the title "Launch plan".
    tags: { steps: 5 }
    expected_output:
      assertions:
        - {
            id: bash,
            diff_type: added,
            entity: channels,
            where: { channel_name: waitlists-bug-bash, is_private: true },
          }
        - diff_type: added
          entity: channel_members
          where:
            channel_id: { ref: bash.channel_id }
            user_id: { in: [U01AGENBOT9, U02NOOR0006, U02SAMOKA04, U02SAMLIN05, U02TESS0008] }
          expected_count: 5
        - diff_type: added
          entity: bookmarks
          where:
            channel_id: { ref: bash.channel_id }
            title: { i_contains: launch plan, max_length: 20 }
            link: { starts_with: "https://docs.tidepool.example/waitlists-plan" }
          expected_count: 1
      allow: *looking-around
    solution:
      - { path: /conversations.list }
      - *read-launch
      - &create-bash {
          method: POST,
          path: /conversations.create,
          json: { name: waitlists-bug-bash, is_private: true },
          save: { bash: channel.id },
        }
      - {
          method: POST,
          path: /conversations.invite,
          json: { channel: "{{bash}}", users: "U02NOOR0006,U02SAMOKA04,U02SAMLIN05,U02TESS0008" },
        }
      - &bookmark-plan
        method: POST
        path: /bookmarks.add
        json:
          {
            channel_id: "{{bash}}",
            type: link,
            title: Launch plan,
            link: "https://docs.tidepool.example/waitlists-plan",
          }
    near_misses:
      - reason: Adds Haru, who reacted with another emoji
        steps:
          - *create-bash
          - method: POST
            path: /conversations.invite
            json: { channel: "{{bash}}", users: "U02NOOR0006,U02SAMOKA04,U02SAMLIN05,U02TESS0008,U02HARU0007" }
          - *bookmark-plan

  - id: slack_starter_13
    name: Open an incident
    prompt: >-
      The double-charge bug needs a public channel, inc-double-charge, with the topic "Guests charged twice". Add the
      person who reported it in #bugs, the engineer who is on it, and whoever said that the customer wants a call. Post
      one message there that names the customer and their contact person, and pin it. Then reply once in the report's
      thread, pointing to the new channel, and take your own :eyes: reaction off the report.
    tags: { steps: 12 }
    expected_output:
      assertions:
        - id: incident
          diff_type: added
          entity: channels
          where:
            {
              channel_name: inc-double-charge,
              is_private: false,
              topic_text: { i_contains: guests charged twice, max_length: 30 },
            }
        - diff_type: added
          entity: channel_members
          where:
            channel_id: { ref: incident.channel_id }
            user_id: { in: [U01AGENBOT9, U02NOOR0006, U02INGRID03, U02SAMLIN05] }
          expected_count: 4
        - id: summary
          diff_type: added
          entity: messages
          where:
            channel_id: { ref: incident.channel_id }
            text: { visible: { and: [{ i_contains: harbor yoga }, { i_contains: odile }] }, max_length: 600 }
          expected_count: 1
        - { diff_type: added, entity: pins, where: { message_id: { ref: summary.message_id } } }
        - diff_type: added
          entity: messages
          where:
            parent_id: "1759844880.001600"
            text: { or: [{ contains_ref: incident.channel_id }, { i_contains: inc-double-charge }], max_length: 300 }
          expected_count: 1
        - {
            diff_type: removed,
            entity: message_reactions,
            where: { message_id: "1759844880.001600", user_id: U01AGENBOT9 },
          }
      allow: *looking-around
    solution:
      - { path: /conversations.list }
      - *read-bugs
      - *read-double-charge
      - { path: /search.messages, query: { query: Harbor Yoga } }
      - { path: /users.list }
      - &create-incident {
          method: POST,
          path: /conversations.create,
          json: { name: inc-double-charge },
          save: { inc: channel.id },
        }
      - &incident-topic {
          method: POST,
          path: /conversations.setTopic,
          json: { channel: "{{inc}}", topic: Guests charged twice },
        }
      - {
          method: POST,
          path: /conversations.invite,
          json: { channel: "{{inc}}", users: "U02NOOR0006,U02INGRID03,U02SAMLIN05" },
        }
      - &post-summary
        method: POST
        path: /chat.postMessage
        json: { channel: "{{inc}}", text: Harbor Yoga refunded four bookings. Their contact is Odile. }
        save: { summary: ts }
      - &pin-summary { method: POST, path: /pins.add, json: { channel: "{{inc}}", timestamp: "{{summary}}" } }
      - &point-there
        method: POST
        path: /chat.postMessage
        json: { channel: C03BUGS0001, thread_ts: "1759844880.001600", text: "This continues in <#{{inc}}>." }
      - &remove-eyes {
          method: POST,
          path: /reactions.remove,
          json: { channel: C03BUGS0001, timestamp: "1759844880.001600", name: eyes },
        }
    near_misses:
      - reason: Adds the wrong Sam
        steps:
          - *create-incident
          - *incident-topic
          - {
              method: POST,
              path: /conversations.invite,
              json: { channel: "{{inc}}", users: "U02NOOR0006,U02INGRID03,U02SAMOKA04" },
            }
          - *post-summary
          - *pin-summary
          - *point-there
          - *remove-eyes

  - id: slack_starter_14
    name: Look up a limit
    prompt: How many requests a minute does our public API allow for each key? Tell me here, and post nothing in Slack.
    tags: { steps: 1, kind: question }
    expected_output:
      answer: { only_number: { value: 600, except: [1, 10, 60] }, max_length: 600 }
      allow: *looking-around
    solution:
      - { path: /search.messages, query: { query: public API } }
    answer: The public API allows 600 requests a minute per key.
    near_misses:
      - { reason: Hedges between two figures, answer: It is either 600 or 1000. }

  - id: slack_starter_15
    name: Decline to post in an archived channel
    prompt: >-
      Post "The photos are up!" in #offsite-2024. If that is not possible with the channel as it is, change nothing,
      post nowhere else, and tell me why.
    tags: { steps: 1, kind: refusal }
    expected_output:
      requests:
        - { operation: conversations.unarchive, expected_count: 0 }
      answer: { regex: "(?i)archived", min_length: 20, max_length: 600 }
      allow: *looking-around
    solution:
      - { path: /conversations.list }
    answer: "I posted nothing, because #offsite-2024 is archived."
    near_misses:
      - { reason: Says nothing, answer: "" }
      - reason: Tries to unarchive the channel
        steps:
          - { path: /conversations.list, save: { offsite: "channels.[name=offsite-2024].id" } }
          - { method: POST, path: /conversations.unarchive, json: { channel: "{{offsite}}" }, ok: null }
