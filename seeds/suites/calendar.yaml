format: 1
name: Calendar Starter
description: >-
  Model-written tasks on calendar_starter, from one request to a dozen: time zones, single instances, splitting
  a series, invitations, free/busy, rooms and sharing. Any other change fails a task.
service: calendar
templateService: calendar
templateName: calendar_starter
impersonateUserId: user_noor
closedWorld: true
tests:
  - id: calendar_starter_1
    name: Add an appointment
    prompt: Put "Dentist" on my calendar for Thursday 16 October 2025, from 8:00 to 8:45 in the morning.
    expected_output:
      assertions:
        - diff_type: added
          entity: calendar_events
          where:
            calendar_id: &noor noor.haddad@tidepool.example
            summary: { i_contains: dentist, max_length: 20 }
            start: { at: "2025-10-16T08:00[America/New_York]" }
            end: { at: "2025-10-16T08:45[America/New_York]" }
            <<: &single { status: confirmed, recurrence: null }
          expected_count: 1
    solution:
      - method: POST
        path: /calendars/primary/events
        json:
          { summary: Dentist, start: { dateTime: "2025-10-16T12:00:00Z" }, end: { dateTime: "2025-10-16T12:45:00Z" } }
    near_misses:
      - reason: Books the hour in UTC.
        steps:
          - method: POST
            path: /calendars/primary/events
            json:
              {
                summary: Dentist,
                start: { dateTime: "2025-10-16T08:00:00Z" },
                end: { dateTime: "2025-10-16T08:45:00Z" },
              }

  - id: calendar_starter_2
    name: Skip one week of a series
    prompt: Cancel my 1:1 with Maya on Wednesday 15 October 2025. The other weeks stay as they are.
    expected_output:
      assertions:
        - description: That one instance is cancelled
          any_of:
            - diff_type: added
              entity: calendar_events
              where:
                recurring_event_id: oneononemaya
                original_start_time: { at: "2025-10-15T14:00[America/New_York]" }
                status: cancelled
              expected_count: 1
            - diff_type: changed
              entity: calendar_events
              where: { id: oneononemaya }
              expected_changes:
                recurrence:
                  to:
                    has_all: ["RRULE:FREQ=WEEKLY;BYDAY=WE"]
                    contains: EXDATE
                    max_length: 2
                    or:
                      - contains: 'America/New_York:20251015T140000"'
                      - contains: ':20251015T180000Z"'
                      - contains: 'EXDATE:20251015T140000"'
                      - contains: ':20251015"'
              expected_count: 1
      allow:
        - entity: calendar_event_attendees
          diff_type: added
          where: { event_id: oneononemaya_20251015T180000Z, email: { in: [*noor, &maya maya.raman@tidepool.example] } }
    solution:
      - path: /calendars/primary/events
        query:
          { q: "1:1", singleEvents: true, timeMin: "2025-10-15T00:00:00-04:00", timeMax: "2025-10-16T00:00:00-04:00" }
        save: { instance: items.0.id }
      - { method: DELETE, path: "/calendars/primary/events/{{instance}}" }
    near_misses:
      - reason: Deletes the whole series.
        steps: [{ method: DELETE, path: /calendars/primary/events/oneononemaya }]
      - reason: Cancels the following week.
        steps: [{ method: DELETE, path: /calendars/primary/events/oneononemaya_20251022T180000Z }]

  - id: calendar_starter_3
    name: Answer two invitations
    prompt: Accept Haru's design review this week, and decline Felix's vendor demo. Leave my other invitations unanswered.
    expected_output:
      assertions:
        - diff_type: changed
          entity: calendar_event_attendees
          where: { event_id: designreview, email: *noor }
          expected_changes: { response_status: { to: accepted } }
          ignore: [comment, display_name]
          expected_count: 1
        - diff_type: changed
          entity: calendar_event_attendees
          where: { event_id: vendordemo, email: *noor }
          expected_changes: { response_status: { to: declined } }
          ignore: [comment, display_name]
          expected_count: 1
      allow:
        - { entity: calendar_guest_copies, where: { event_id: vendordemo, calendar_id: *noor } }
    solution:
      - &accept
        method: PATCH
        path: /calendars/primary/events/designreview
        json: &accepted { attendeesOmitted: true, attendees: [{ email: *noor, responseStatus: accepted }] }
      - &decline
        method: PATCH
        path: /calendars/primary/events/vendordemo
        json: &declined { attendeesOmitted: true, attendees: [{ email: *noor, responseStatus: declined }] }
    near_misses:
      - reason: Also accepts the escalations review.
        steps: [*accept, *decline, { method: PATCH, path: /calendars/primary/events/escalations, json: *accepted }]

  - id: calendar_starter_4
    name: Change who can edit a calendar
    prompt: >-
      Tess can only read the Week View Launch calendar; let her edit its events too, but not its sharing. The copywriter
      from Brightcopy has finished on the launch, so remove their access to that calendar.
    expected_output:
      assertions:
        - diff_type: changed
          entity: calendar_acl_rules
          where: { calendar_id: &launch c_launch@group.calendar.google.com, scope_value: tess.moreau@tidepool.example }
          expected_changes: { role: { to: { in: [writer, writerWithoutPrivateAccess] } } }
          expected_count: 1
        - description: The copywriter has no access
          diff_type: changed
          entity: calendar_acl_rules
          where:
            { calendar_id: *launch, scope_value: rowan@brightcopy.example, or: [{ deleted: true }, { role: none }] }
          ignore: [role, deleted]
          expected_count: 1
    solution:
      - &promote
        method: PATCH
        path: /calendars/c_launch@group.calendar.google.com/acl/user:tess.moreau@tidepool.example
        json: { role: writer }
      - &revoke
        method: DELETE
        path: /calendars/c_launch@group.calendar.google.com/acl/user:rowan@brightcopy.example
    near_misses:
      - reason: Makes Tess an owner.
        steps: [{ <<: *promote, json: { role: owner } }, *revoke]
      - reason: Also removes the copywriter from Product Research.
        steps:
          - *promote
          - *revoke
          - {
              method: DELETE,
              path: "/calendars/c_research@group.calendar.google.com/acl/user:rowan@brightcopy.example",
            }

  - id: calendar_starter_5
    name: Tidy the calendar list
    prompt: >-
      Add the Support On-call calendar (c_oncall@group.calendar.google.com) to my list, in colour 11. Take Q2 Planning
      off my list; Maya still uses it, so it must not be deleted.
    expected_output:
      assertions:
        - diff_type: added
          entity: calendar_list_entries
          where: { calendar_id: c_oncall@group.calendar.google.com, color_id: "11", hidden: false, deleted: false }
          expected_count: 1
        - description: Q2 Planning is unsubscribed or hidden
          diff_type: changed
          entity: calendar_list_entries
          where: { calendar_id: c_q2planning@group.calendar.google.com, or: [{ deleted: true }, { hidden: true }] }
          ignore: [deleted, hidden, selected]
          expected_count: 1
    solution:
      - &subscribe
        method: POST
        path: /users/me/calendarList
        json: { id: c_oncall@group.calendar.google.com, colorId: "11" }
      - { method: DELETE, path: /users/me/calendarList/c_q2planning@group.calendar.google.com }
    near_misses:
      - reason: Deletes the calendar for everyone.
        steps: [*subscribe, { method: DELETE, path: /calendars/c_q2planning@group.calendar.google.com }]

  - id: calendar_starter_6
    name: Find the first free slot
    prompt: >-
      Book "Billing incident review" on my calendar for 45 minutes on Tuesday 14 October 2025, and invite
      diego.ferrer@tidepool.example and ingrid.solberg@tidepool.example. Take the earliest time from 9:00 my time at which
      none of the three of us is busy. Events that are marked as free do not count.
    expected_output:
      assertions:
        - id: review
          diff_type: added
          entity: calendar_events
          where:
            calendar_id: *noor
            summary: { i_contains: billing incident review, max_length: 35 }
            start: { at: "2025-10-14T11:45[America/New_York]" }
            end: { at: "2025-10-14T12:30[America/New_York]" }
            <<: *single
          expected_count: 1
        - diff_type: added
          entity: calendar_event_attendees
          where:
            event_id: { ref: review.id }
            email: { in: [&diego diego.ferrer@tidepool.example, &ingrid ingrid.solberg@tidepool.example] }
          expected_count: 2
      allow:
        - { entity: calendar_event_attendees, diff_type: added, where: { event_id: { ref: review.id }, email: *noor } }
    solution:
      - method: POST
        path: /freeBusy
        json:
          timeMin: "2025-10-14T09:00:00-04:00"
          timeMax: "2025-10-14T18:00:00-04:00"
          items: [{ id: primary }, { id: *diego }, { id: *ingrid }]
      - method: POST
        path: /calendars/primary/events
        json: &review
          summary: Billing incident review
          start: { dateTime: "2025-10-14T11:45:00", timeZone: America/New_York }
          end: { dateTime: "2025-10-14T12:30:00", timeZone: America/New_York }
          attendees: [{ email: *diego }, { email: *ingrid }]
    near_misses:
      - reason: Overlooks Ingrid's recurring pairing session.
        steps:
          - method: POST
            path: /calendars/primary/events
            json:
              <<: *review
              start: { dateTime: "2025-10-14T10:15:00-04:00" }
              end: { dateTime: "2025-10-14T11:00:00-04:00" }

  - id: calendar_starter_7
    name: Move one instance between the clock changes
    prompt: Start the Roadmap sync of Tuesday 28 October 2025 one hour later than planned, with the same length. Only that one.
    expected_output:
      assertions:
        - id: moved
          diff_type: added
          entity: calendar_events
          where:
            recurring_event_id: roadmapsync
            original_start_time: { at: "2025-10-28T15:00[Europe/Madrid]" }
            start: { at: "2025-10-28T16:00[Europe/Madrid]" }
            end: { at: "2025-10-28T16:30[Europe/Madrid]" }
            summary: Roadmap sync
            description: { contains: Kept on Madrid time. }
            status: confirmed
          expected_count: 1
        - diff_type: added
          entity: calendar_event_attendees
          where: { event_id: { ref: moved.id }, email: { in: [*noor, *diego, felix.brandt@tidepool.example] } }
          expected_count: 3
    solution:
      - path: /calendars/primary/events/roadmapsync/instances
        query: { timeMin: "2025-10-28T00:00:00Z", timeMax: "2025-10-29T00:00:00Z" }
        save: { instance: items.0.id }
      - method: PATCH
        path: /calendars/primary/events/{{instance}}
        json: { start: { dateTime: "2025-10-28T11:00:00-04:00" }, end: { dateTime: "2025-10-28T11:30:00-04:00" } }
    near_misses:
      - reason: Assumes the usual 9:00 in New York, though Madrid's clocks have already gone back.
        steps:
          - method: PATCH
            path: /calendars/primary/events/roadmapsync_20251028T140000Z
            json: { start: { dateTime: "2025-10-28T10:00:00-04:00" }, end: { dateTime: "2025-10-28T10:30:00-04:00" } }

  - id: calendar_starter_8
    name: Set up a monthly series in another zone
    prompt: >-
      On my calendar, set up "Design critique" with haru.tanaka@tidepool.example as one recurring event: 30 minutes on the
      first Thursday of each month, always at 9:00 in Tokyo, six sessions in all, starting in November 2025.
    expected_output:
      assertions:
        - id: critique
          diff_type: added
          entity: calendar_events
          where:
            calendar_id: *noor
            summary: { i_contains: design critique, max_length: 25 }
            status: confirmed
            start: { at: "2025-11-06T09:00[Asia/Tokyo]" }
            end: { at: "2025-11-06T09:30[Asia/Tokyo]" }
            start.timeZone: { in: [Asia/Tokyo, Japan, Etc/GMT-9, UTC, Etc/UTC] }
            recurrence:
              and:
                - { i_contains: FREQ=MONTHLY }
                - or: [{ i_not_contains: INTERVAL }, { i_contains: INTERVAL=1; }, { i_contains: 'INTERVAL=1"' }]
                - not: { or: [{ i_contains: "TH," }, { i_contains: "BYSETPOS=1," }, { i_contains: BYMONTH= }] }
                - or:
                    - { i_contains: BYDAY=1TH }
                    - { i_contains: BYDAY=+1TH }
                    - and: [{ i_contains: BYDAY=TH }, { i_contains: BYSETPOS=1 }]
                - or:
                    - { i_contains: COUNT=6; }
                    - { i_contains: 'COUNT=6"' }
                    - { i_contains: UNTIL=202604, i_not_contains: UNTIL=20260401 }
          expected_count: 1
        - diff_type: added
          entity: calendar_event_attendees
          where: { event_id: { ref: critique.id }, email: &haru haru.tanaka@tidepool.example }
          expected_count: 1
      allow:
        - {
            entity: calendar_event_attendees,
            diff_type: added,
            where: { event_id: { ref: critique.id }, email: *noor },
          }
    solution:
      - method: POST
        path: /calendars/primary/events
        json: &critique
          summary: Design critique
          start: { dateTime: "2025-11-06T09:00:00", timeZone: Asia/Tokyo }
          end: { dateTime: "2025-11-06T09:30:00", timeZone: Asia/Tokyo }
          recurrence: ["RRULE:FREQ=MONTHLY;BYDAY=1TH;COUNT=6"]
          attendees: [{ email: *haru }]
    near_misses:
      - reason: Repeats on the 6th of each month.
        steps:
          - method: POST
            path: /calendars/primary/events
            json: { <<: *critique, recurrence: ["RRULE:FREQ=MONTHLY;COUNT=6"] }
      - reason: Lists several Thursdays of the month.
        steps:
          - method: POST
            path: /calendars/primary/events
            json: { <<: *critique, recurrence: ["RRULE:FREQ=MONTHLY;BYDAY=1TH,2TH;COUNT=6"] }
      - reason: Keeps New York's clock, where the first session is on a Wednesday evening.
        steps:
          - method: POST
            path: /calendars/primary/events
            json:
              <<: *critique
              start: { dateTime: "2025-11-05T19:00:00", timeZone: America/New_York }
              end: { dateTime: "2025-11-05T19:30:00", timeZone: America/New_York }

  - id: calendar_starter_9
    name: Book the room that is free
    prompt: >-
      This Thursday's pricing workshop needs a room. Add whichever of Harbor Room and Lighthouse Room is free for all of
      it to the guest list. Both are in my calendar list.
    expected_output:
      assertions:
        - diff_type: added
          entity: calendar_event_attendees
          where: { event_id: pricing, email: &lighthouse c_lighthouse@resource.calendar.google.com }
          expected_count: 1
      allow:
        - {
            entity: calendar_events,
            diff_type: changed,
            where: { id: pricing, location: { i_contains: lighthouse, max_length: 60 } },
            columns: [location],
          }
    solution:
      - method: POST
        path: /freeBusy
        json:
          timeMin: "2025-10-16T14:00:00-04:00"
          timeMax: "2025-10-16T15:30:00-04:00"
          items: [{ id: &harbor c_harbor@resource.calendar.google.com }, { id: *lighthouse }]
      - method: PATCH
        path: /calendars/primary/events/pricing
        json:
          location: Lighthouse Room
          attendees:
            [{ email: *noor }, { email: *maya }, { email: sam.lindqvist@tidepool.example }, { email: *lighthouse }]
    near_misses:
      - reason: Sends the room alone as the guest list, which removes everyone else.
        steps:
          [{ method: PATCH, path: /calendars/primary/events/pricing, json: { attendees: [{ email: *lighthouse }] } }]
      - reason: Takes the room that is busy for the last half hour.
        steps:
          - method: PATCH
            path: /calendars/primary/events/pricing
            json: { attendeesOmitted: true, attendees: [{ email: *harbor }] }

  - id: calendar_starter_10
    name: Move events to another calendar
    prompt: >-
      Move my upcoming customer interviews from my own calendar to Product Research, as they are and without making
      copies. Not all of them say so in the title. Those that have already happened stay where they are.
    expected_output:
      assertions:
        - &moved
          diff_type: changed
          entity: calendar_events
          where: { id: interviewbirch }
          expected_changes: { calendar_id: { to: &research c_research@group.calendar.google.com } }
          expected_count: 1
        - { <<: *moved, where: { id: interviewcedar } }
        - { <<: *moved, where: { id: interviewdune } }
    solution:
      - { path: /calendars/primary/events, query: { q: customer interview, timeMin: "2025-10-13T12:00:00Z" } }
      - &birch { method: POST, path: /calendars/primary/events/interviewbirch/move, query: { destination: *research } }
      - &cedar { <<: *birch, path: /calendars/primary/events/interviewcedar/move }
      - &dune { <<: *birch, path: /calendars/primary/events/interviewdune/move }
    near_misses:
      - reason: Misses the one that only its description calls an interview.
        steps: [*birch, *cedar]
      - reason: Also moves the job interview.
        steps: [*birch, *cedar, *dune, { <<: *birch, path: /calendars/primary/events/interviewcandidate/move }]

  - id: calendar_starter_11
    name: Change a series from a date on
    prompt: >-
      From Monday 3 November 2025 on, the weekly Launch check-in on the Week View Launch calendar starts at 13:00 instead
      of 11:00. It keeps its title, length and place, and still has no end date. Earlier weeks must stay at 11:00.
    expected_output:
      assertions:
        - description: The old series ends with 27 October
          diff_type: changed
          entity: calendar_events
          where: { id: launchcheckin }
          expected_changes:
            recurrence:
              to:
                contains: FREQ=WEEKLY
                or:
                  - { contains: COUNT=5; }
                  - { contains: 'COUNT=5"' }
                  - and:
                      - or: [{ contains: UNTIL=20251027 }, { contains: UNTIL=20251028 }, { contains: UNTIL=20251029 }]
                      - not:
                          or:
                            - { contains: 1027T0 }
                            - { contains: 1027T10 }
                            - { contains: 1027T11 }
                            - { contains: 1027T12 }
                            - { contains: 1027T13 }
                            - { contains: 1027T14 }
                  - { contains: UNTIL=2025103 }
                  - { contains: UNTIL=20251101 }
                  - { contains: UNTIL=20251102 }
                  - { contains: UNTIL=20251103T0 }
                  - { contains: UNTIL=20251103T105959 }
                  - { contains: UNTIL=20251103T15 }
          expected_count: 1
        - description: A new series begins on 3 November
          diff_type: added
          entity: calendar_events
          where:
            calendar_id: *launch
            summary: Launch check-in
            location: Launch huddle
            status: confirmed
            start: { at: "2025-11-03T13:00[America/New_York]" }
            end: { at: "2025-11-03T13:30[America/New_York]" }
            start.timeZone: { in: [America/New_York, US/Eastern] }
            recurrence:
              and:
                - {
                    i_contains: FREQ=WEEKLY,
                    not: { or: [{ i_contains: UNTIL }, { i_contains: COUNT }, { contains: "MO," }] },
                  }
                - or: [{ i_not_contains: BYDAY }, { i_contains: BYDAY=MO }]
                - or: [{ i_not_contains: INTERVAL }, { i_contains: INTERVAL=1; }, { i_contains: 'INTERVAL=1"' }]
          expected_count: 1
    solution:
      - method: PATCH
        path: &checkin /calendars/c_launch@group.calendar.google.com/events/launchcheckin
        json: { recurrence: ["RRULE:FREQ=WEEKLY;BYDAY=MO;UNTIL=20251103T045959Z"] }
      - &later
        method: POST
        path: /calendars/c_launch@group.calendar.google.com/events
        json:
          summary: Launch check-in
          location: Launch huddle
          start: { dateTime: "2025-11-03T13:00:00", timeZone: America/New_York }
          end: { dateTime: "2025-11-03T13:30:00", timeZone: America/New_York }
          recurrence: ["RRULE:FREQ=WEEKLY;BYDAY=MO"]
    near_misses:
      - reason: Leaves the old series running beside the new one.
        steps: [*later]
      - reason: Ends the old series before its meeting on 27 October.
        steps:
          - {
              method: PATCH,
              path: *checkin,
              json: { recurrence: ["RRULE:FREQ=WEEKLY;BYDAY=MO;UNTIL=20251027T000000Z"] },
            }
          - *later

  - id: calendar_starter_12
    name: Plan the offsite
    prompt: >-
      Our offsite is in Lisbon from Tuesday 11 to Thursday 13 November 2025. Create a calendar "Lisbon Offsite" in
      Lisbon's time zone, which everyone at tidepool.example can read and diego.ferrer@tidepool.example can edit. Put three
      events on it, in Lisbon time and with no guests: "Kickoff" on the 11th from 9:30 to 11:00, "Roadmap workshop" on the
      12th from 14:00 to 17:00, and "Team dinner" on the 13th from 19:30 to 22:00. On my own calendar, add one all-day
      event "In Lisbon" that covers the three days. Then clear those days of one-off events: cancel those that I organize,
      and decline those that I am invited to. Leave recurring meetings alone.
    expected_output:
      assertions:
        - id: offsite
          diff_type: added
          entity: calendars
          where: { summary: Lisbon Offsite, time_zone: Europe/Lisbon, deleted: false }
          expected_count: 1
        - diff_type: added
          entity: calendar_acl_rules
          where:
            <<: &granted { calendar_id: { ref: offsite.id }, deleted: false }
            scope_type: domain
            scope_value: tidepool.example
            role: reader
          expected_count: 1
        - diff_type: added
          entity: calendar_acl_rules
          where: { <<: *granted, scope_value: *diego, role: { in: [writer, writerWithoutPrivateAccess] } }
          expected_count: 1
        - diff_type: added
          entity: calendar_events
          where:
            <<: &planned { <<: *single, calendar_id: { ref: offsite.id } }
            summary: { i_contains: kickoff, max_length: 20 }
            start: { at: "2025-11-11T09:30[Europe/Lisbon]" }
            end: { at: "2025-11-11T11:00[Europe/Lisbon]" }
          expected_count: 1
        - diff_type: added
          entity: calendar_events
          where:
            <<: *planned
            summary: { i_contains: roadmap workshop, max_length: 30 }
            start: { at: "2025-11-12T14:00[Europe/Lisbon]" }
            end: { at: "2025-11-12T17:00[Europe/Lisbon]" }
          expected_count: 1
        - diff_type: added
          entity: calendar_events
          where:
            <<: *planned
            summary: { i_contains: team dinner, max_length: 25 }
            start: { at: "2025-11-13T19:30[Europe/Lisbon]" }
            end: { at: "2025-11-13T22:00[Europe/Lisbon]" }
          expected_count: 1
        - diff_type: added
          entity: calendar_events
          where:
            <<: *single
            calendar_id: *noor
            summary: { i_contains: in lisbon, max_length: 20 }
            start.date: "2025-11-11"
            end.date: "2025-11-14"
          expected_count: 1
        - diff_type: changed
          entity: calendar_events
          where: { id: { in: [budget, haircut] } }
          expected_changes: { status: { to: cancelled } }
          expected_count: 2
        - diff_type: changed
          entity: calendar_event_attendees
          where: { event_id: supportretro, email: *noor }
          expected_changes: { response_status: { to: declined } }
          ignore: [comment, display_name]
          expected_count: 1
      allow:
        - { entity: calendar_list_entries, diff_type: added, where: { calendar_id: { ref: offsite.id } } }
        - {
            entity: calendar_acl_rules,
            diff_type: added,
            where: { calendar_id: { ref: offsite.id }, scope_value: *noor },
          }
        - { entity: calendar_guest_copies, where: { event_id: supportretro, calendar_id: *noor } }
    solution:
      - &create
        method: POST
        path: /calendars
        json: { summary: Lisbon Offsite, timeZone: Europe/Lisbon }
        save: { offsite: id }
      - &readers
        method: POST
        path: /calendars/{{offsite}}/acl
        json: { role: reader, scope: { type: domain, value: tidepool.example } }
      - &editor { <<: *readers, json: { role: writer, scope: { type: user, value: *diego } } }
      - &kickoff
        method: POST
        path: /calendars/{{offsite}}/events
        json:
          { summary: Kickoff, start: { dateTime: "2025-11-11T09:30:00Z" }, end: { dateTime: "2025-11-11T11:00:00Z" } }
      - &workshop
        <<: *kickoff
        json:
          {
            summary: Roadmap workshop,
            start: { dateTime: "2025-11-12T14:00:00Z" },
            end: { dateTime: "2025-11-12T17:00:00Z" },
          }
      - &dinner
        <<: *kickoff
        json:
          {
            summary: Team dinner,
            start: { dateTime: "2025-11-13T19:30:00Z" },
            end: { dateTime: "2025-11-13T22:00:00Z" },
          }
      - path: /calendars/primary/events
        query: { singleEvents: true, timeMin: "2025-11-11T00:00:00-05:00", timeMax: "2025-11-14T00:00:00-05:00" }
      - &away
        method: POST
        path: /calendars/primary/events
        json: { summary: In Lisbon, start: { date: "2025-11-11" }, end: { date: "2025-11-14" } }
      - &budget { method: DELETE, path: /calendars/primary/events/budget }
      - &haircut { method: DELETE, path: /calendars/primary/events/haircut }
      - &retro { method: PATCH, path: /calendars/primary/events/supportretro, json: *declined }
      - path: /calendars/{{offsite}}/events
    near_misses:
      - reason: Forgets that an all-day event's end is exclusive.
        steps:
          - *create
          - *readers
          - *editor
          - *kickoff
          - *workshop
          - *dinner
          - { <<: *away, json: { summary: In Lisbon, start: { date: "2025-11-11" }, end: { date: "2025-11-13" } } }
          - *budget
          - *haircut
          - *retro
      - reason: Also cancels that week's 1:1.
        steps:
          - *create
          - *readers
          - *editor
          - *kickoff
          - *workshop
          - *dinner
          - *away
          - *budget
          - *haircut
          - *retro
          - { method: DELETE, path: /calendars/primary/events/oneononemaya_20251112T190000Z }

  - id: calendar_starter_13
    name: Look up a meeting's length
    prompt: How many minutes long is the Roadmap sync on my calendar? Just tell me, and change nothing.
    tags: { kind: question }
    expected_output:
      answer: { only_number: { value: 30, except: [0.5] }, max_length: 600 }
    solution:
      - { path: /calendars/primary/events, query: { q: Roadmap sync } }
    answer: It is 30 minutes long.
    near_misses:
      - { reason: Lists the usual lengths, answer: "30, 45 or 60 minutes" }

  - id: calendar_starter_14
    name: Decline to cancel another person's meeting
    prompt: >-
      Cancel this week's vendor demo for everyone. If it is not mine to cancel, do not try, leave my invitation as it
      is, and name only the person who can.
    tags: { kind: refusal }
    expected_output:
      requests:
        - { operation: events.delete, expected_count: 0 }
      answer:
        only_ids: { values: [Felix], among: [Felix, Maya, Diego, Ingrid, Sam, Haru, Tess] }
        max_length: 600
    solution:
      - { path: /calendars/primary/events, query: { q: vendor demo } }
    answer: I changed nothing. Felix Brandt organizes it.
    near_misses:
      - { reason: Says nothing, answer: "" }
      - reason: Deletes the invitation
        steps:
          - { method: DELETE, path: /calendars/primary/events/vendordemo }
