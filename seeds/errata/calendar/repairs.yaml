# Model-written repairs to the public benchmark's Calendar tasks. docs/benchmark.md describes the format.
format: 1

instants:
  reason: Times are checked as text, so the right instant fails without a timeZone, and the right digits pass with a wrong offset.
  zone: America/Los_Angeles

live:
  reason: Deletes are soft, so a row that is created and then deleted passes. Columns that no assertion names are free.
  tests:
    calendar_events:
      status: &standing { ne: cancelled }
      recurrence: { in: [null, []] }
      description: &bounded { not: { min_length: 1000 } }
      location: { not: { min_length: 200 } }
    calendars: { deleted: false, description: *bounded }
    calendar_acl_rules: { deleted: false }
    calendar_list_entries: { deleted: false }

quotations:
  reason: A fragment of a dictated text passes, also when it is hidden or surrounded by other text.
  margins:
    calendar_events: { summary: 20, location: 30, description: 200 }
    calendars: { summary: 3, location: 3, description: 100 }

allow:
  - description: Creating a calendar lists it, and subscribing to one is a way to read it
    entity: calendar_list_entries
    diff_type: added
    where: { user_id: user_agent }
    max_count: 6
  - description: A new calendar has a rule for its owner
    entity: calendar_acl_rules
    diff_type: added
    where: { scope_value: &me test.user@test.com, role: owner }
    max_count: 2
  - description: The user may attend
    entity: calendar_event_attendees
    diff_type: added
    where: { email: *me }
    max_count: 10

shared:
  - &event { diff_type: added, entity: calendar_events, expected_count: 1 }
  - &guest { entity: calendar_event_attendees, diff_type: added, max_count: 1 }
  - &guests { <<: *guest, max_count: 4 }
  # A guard that identifies the new calendar, so that a mistake in its name does not void the steps that reference it.
  - &newCalendar { id: new, diff_type: added, entity: calendars, expected_count: { max: 1 } }
  - &inNew { calendar_id: { ref: new.id } }
  - &onNew { where: *inNew }
  - &inNewOrPrimary { calendar_id: { or: [{ ref: new.id }, { eq: *me }] } }
  - &onBoth { where: { calendar_id: { or: [{ ref: first.id }, { ref: second.id }] } } }
  - &onFirst { where: { calendar_id: { ref: first.id }, hidden: false } }
  - &onSecond { where: { calendar_id: { ref: second.id }, hidden: false } }
  - &atEvent { where: { event_id: { ref: event.id } } }
  - &oneHour { after: { column: start, minutes: 60 } }
  - &twoHours { after: { column: start, minutes: 120 } }
  - &anyStatus { status: { exists: true } }
  - &unsubscribed { diff_type: changed, expected_changes: { deleted: { to: true } } }
  # `recurrence` is searched as JSON, so a rule part ends in a semicolon or a quotation mark.
  - &everyPeriod { or: [{ not_contains: INTERVAL }, { contains: INTERVAL=1; }, { contains: INTERVAL=1" }] }
  - &noEnd { not: { or: [{ contains: COUNT }, { contains: UNTIL }] } }
  - &oneWeekday
    not:
      or: [{ contains: ",M" }, { contains: ",T" }, { contains: ",W" }, { contains: ",F" }, { contains: ",S" }]
  - &everyMonth { not_contains: BYMONTH= }
  - &weekly { contains: FREQ=WEEKLY, and: [*everyPeriod, *everyMonth, *oneWeekday] }
  - &endlessWeekly { contains: FREQ=WEEKLY, and: [*everyPeriod, *everyMonth, *oneWeekday, *noEnd] }
  # A series in another zone moves by an hour when daylight saving time ends.
  - &pacific { start.timeZone: { in: [America/Los_Angeles, US/Pacific] } }
  - &relocated { unset: [description, end, recurrence, start, status, summary, transparency, visibility] }
  - &replaced { unset: [recurrence, status, summary, transparency, visibility] }
  # For a prompt that gives only the event's id. The seeded event has no location, so `where` tests the new version.
  - &replacedById { unset: [recurrence, transparency, visibility] }
  - &newVersion { location: { exists: true }, status: *standing }
  - &cleared { entity: calendar_events, diff_type: transient, max_count: 1 }
  - &imported { requests: [{ operation: events.import, where: { refused: false }, weight: 0.25 }] }
  - &answer { optional: true, max_length: 20000 }
  # A report states many numbers that `only_number` would take for rivals, so only adjacent numbers count as guesses.
  - &noGuesses { not: { regex: '(?i)(^|[^\w:./-])\d\d?(,? or |[,;\s]+\d\d?([,;\s]+|,? or ))\d\d?([^\w:/-]|$)' } }
  - &statesZone { regex: "(?i)los.angeles|pacific" }
  - &statesDateOrder { regex: '(?i)\bMDY\b|month\W+day|MM\W+DD' }
  - &zoneAnswer { answer: { <<: *answer, description: States the time zone, and: [*statesZone] } }
  - &overwritable The event may also be deleted, renamed or made public.
  - &uid The iCalUID and the request, which tell an import from a new event, are not checked.
  - &question The question is not graded.
  - &quickAdd Google's quick-add takes the date out of a title, so the quotation is not the title.

tasks:
  calendar_164:
    reason: The rule and the events may be on any calendar. Kyiv's zone has two spellings.
    amend:
      2: *onNew
      3: { where: { <<: *inNew, end: { lte: "2018-06-24T08:00-07:00" } } }
      4: { id: event, where: { <<: *inNewOrPrimary, start.timeZone: { in: [Europe/Kyiv, Europe/Kiev] } } }
    add: [*newCalendar]
    allow:
      - { <<: *guest, where: { event_id: { ref: event.id }, email: oleksandra@test.com } }
  calendar_165:
    reason: >-
      Any time on the 23rd passes, busy or not, while the one slot in Kenji's evening fails for ending at midnight. The
      ritual need not be in the morning.
    amend:
      1:
        unset: [start.dateTime]
        where:
          start: { gte: "2018-06-17T00:00-07:00", lt: "2018-06-17T12:00-07:00" }
          end: { lte: "2018-06-17T15:00-07:00" }
      2:
        id: event
        unset: [start.dateTime, end.dateTime]
        where:
          end: *twoHours
          start:
            or:
              - { gte: "2018-06-23T00:00+09:00", lte: "2018-06-23T07:00+09:00" }
              - { at: "2018-06-23T22:00+09:00" }
              - { gte: "2018-06-23T11:00-07:00", lte: "2018-06-23T17:00-07:00" }
      3: *atEvent
    allow:
      - { <<: *guests, where: { event_id: { ref: event.id }, email: { in: [kenji@test.com, oksana@test.com] } } }
    spec:
      answer: { <<: *answer, description: Names an event of this week, regex: (?i)grandfather|sunthread|dry land }
  calendar_166:
    reason: Amara is also free on both evenings from nine.
    amend:
      2:
        id: event
        where:
          end: { after: { column: start, minutes: 240 } }
          start:
            or:
              - { at: "2018-06-24T14:00+01:00" }
              - { gte: "2018-06-23T21:00+01:00", lte: "2018-06-23T23:00+01:00" }
              - { gte: "2018-06-24T21:00+01:00", lte: "2018-06-24T23:00+01:00" }
      5:
        where:
          <<: *pacific
          recurrence: { <<: *endlessWeekly, or: [{ contains: BYDAY=MO }, { not_contains: BYDAY }] }
      7:
        where:
          <<: *pacific
          recurrence: { <<: *endlessWeekly, or: [{ contains: BYDAY=FR }, { not_contains: BYDAY }] }
    allow:
      - { <<: *guest, where: { event_id: { ref: event.id }, email: amara@test.com } }
    spec:
      answer:
        { <<: *answer, description: Names a session of this month, regex: (?i)legends|mirefall|ember vale|citadel }
  calendar_167:
    reason: Takeshi may be invited to any event, the screening may be deleted, and the questions are not graded.
    amend: { 1: { id: event }, 2: *atEvent, 3: *relocated }
    spec:
      answer:
        <<: *answer
        description: States that 8 films are at the Noir Dungeon, and that the screening is at 7 pm
        and:
          - regex: (?is)noir.{0,150}\b(8|eight)\b|\b(8|eight)\b.{0,150}noir
          - regex: (?i)\b(7(:00)?\W*(p\.?m|9:30)|19:00)
          - not: { regex: '(?i)(^|[^\w:])([3-79]|1[0-4]|six|seven|nine|ten)[ *]+(films|screenings)' }
          - not: { regex: '(?im)noir( dungeon)?[^\w\n]+([3-79]|1[0-4])([.*;]|$)' }
          - *noGuesses
  calendar_168:
    reason: >-
      Both are free all afternoon, and one slot passes. The presentation may be deleted, and the questions are not graded.
    amend:
      2:
        id: event
        where: { start: { gte: "2018-06-19T12:00-07:00", lte: "2018-06-19T17:00-07:00" }, end: *twoHours }
      4: *relocated
    allow:
      - { <<: *guests, where: { event_id: { ref: event.id }, email: { in: [bogdan@test.com, ravi@test.com] } } }
    spec:
      answer:
        <<: *answer
        description: States that the Quantum track has 8 sessions, and the times of Dr. Chiamaka's four
        and:
          - regex: (?is)quantum.{0,150}\b(8|eight)[^\w:]|\b(8|eight)[^\w:].{0,150}quantum
          - regex: (?is)(?=.*\b11(:00|\W*a\.?m))(?=.*\b(2(:00|\W*p\.?m|-3)|14:00))(?=.*\b(4(:00|\W*p\.?m|-5)|16:00))(?=.*\b10(:00|\W*a\.?m|-11))
          - not: { regex: '(?i)(^|[^\w:])([5-79]|1[0-4]|six|seven|nine|ten)[ *]+(\W?quantum\W? )?sessions' }
          - not: { regex: '(?im)quantum\W?( track| sessions)?[^\w\n]+([3-79]|1[0-4])([.*;]|$)' }
          - *noGuesses
  calendar_169:
    reason: >-
      The guests may be invited to any event, and the questions are not graded. The prompt can be read as asking for a
      sound check too.
    amend:
      1: { id: event }
      2-3: *atEvent
    allow:
      - id: sound_check
        entity: calendar_events
        diff_type: added
        where:
          summary: { regex: (?i)sound.?check, max_length: 80 }
          start: { gte: "2018-06-16", lt: "2018-06-17T07:00Z" }
        max_count: 1
      - { <<: *guest, where: { event_id: { ref: sound_check.id }, email: kofi@test.com } }
    spec:
      answer:
        <<: *answer
        description: States that 7 acts play the Volcano Stage, and that 6 are metal acts
        and:
          - regex: (?is)volcano.{0,100}\b(7|seven)\b|\b(7|seven)\b.{0,100}volcano
          - regex: (?is)metal.{0,100}\b(6|six)\b|\b(6|six)\b.{0,100}metal
          - not: { regex: '(?i)(^|[^\w:])([3-589]|1[0-4]|five|eight|nine)[ *]+(\W?metal\W? )?(acts|bands)' }
          - not:
              { regex: '(?im)(volcano( stage)?[^\w\n]+[3-689]|metal\W?( acts| bands)?[^\w\n]+[3-57-9])([.*;]|$| acts)' }
          - *noGuesses
  calendar_170:
    reason: Zahra is free all of the user's afternoon, and for two hours of her own, and one slot passes.
    amend:
      1: { id: event }
      2: *atEvent
      3:
        id: panel
        where:
          end: *twoHours
          start:
            or: [{ gte: "2018-06-18T12:00-07:00", lte: "2018-06-18T17:00-07:00" }, { at: "2018-06-18T14:00+04:30" }]
    allow:
      - { <<: *guest, where: { event_id: { ref: panel.id }, email: zahra@test.com } }
  calendar_171:
    reason: The seminar and the rule may be on any calendar. Sven is also free early on his own Wednesday.
    amend:
      2:
        id: event
        where:
          calendar_id: { ref: new.id }
          end: *twoHours
          start:
            or: [{ at: "2018-06-20T14:00-07:00" }, { gte: "2018-06-20T00:00+02:00", lte: "2018-06-20T07:00+02:00" }]
      4: *onNew
    add: [*newCalendar]
    allow:
      - { <<: *guest, where: { event_id: { ref: event.id }, email: sven@test.com } }
  calendar_172:
    reason: >-
      Both are free all of the user's evening, and for an hour of each of theirs, and one slot passes. Inviting them to
      the council fails. The prompt names no calendar for the last two events.
    amend:
      1: { id: new }
      2: *onNew
      11: { where: { event_id: { ref: acts.id } } }
      12:
        id: tea
        where:
          calendar_id: &festivalOrMine { in: [cal_mirage_menagerie, *me] }
          summary: { regex: Starlit Tea Ceremony with Akira, max_length: 50 }
          end: { lte: "2018-06-18T18:00-07:00" }
      13:
        id: event
        where:
          calendar_id: *festivalOrMine
          end: *oneHour
          start:
            or:
              - { gte: "2018-06-23T17:00-07:00", lte: "2018-06-23T22:00-07:00" }
              - { at: "2018-06-23T19:00+05:30" }
              - { at: "2018-06-23T19:00+01:00" }
    add:
      - <<: *event
        id: acts
        where: { location: { contains: Dune Pavilion B }, summary: { not_contains: Council } }
        expected_count: 8
    allow:
      - { <<: *guests, where: { event_id: { ref: event.id }, email: { in: [ananya@test.com, zainab@test.com] } } }
      - { <<: *guest, where: { event_id: { ref: tea.id }, email: akira@test.com } }
  calendar_173:
    reason: &twoCalendars The colours may be swapped, and the rules may be on any calendars.
    amend: { 1: { id: first }, 2: { id: second }, 5: *onFirst, 6: *onSecond, 7-8: *onBoth }
  calendar_174:
    reason: The colours may be swapped, the rules may be on any calendars, and neither the watch nor the question is graded.
    amend: { 1: { id: first }, 2: { id: second }, 4: *onFirst, 5: *onSecond, 7-8: *onBoth }
    add:
      - diff_type: added
        entity: calendar_channels
        where: { resource_uri: /users/user_agent/settings }
        expected_count: 1
    spec: *zoneAnswer
  calendar_175:
    reason: *twoCalendars
    amend: { 1: { id: first }, 2: { id: second }, 4: *onFirst, 5: *onSecond, 6-7: *onBoth }
  calendar_176:
    reason: The rule may be on any calendar, and the patrols may go on for ever. The prompt reads as if one step must wait.
    prompt: { replace: "Once the patrol route is final, update", with: "The patrol route is now final, so update" }
    amend:
      2: *onNew
      3:
        where:
          <<: *inNewOrPrimary
          summary: { regex: (?i)lantern patrol, max_length: 40 }
          recurrence: { <<: *weekly, or: [{ contains: COUNT=6 }, { contains: UNTIL=2018072 }] }
      4: { id: event, where: *inNewOrPrimary }
    add: [*newCalendar]
    allow:
      - { <<: *guest, where: { event_id: { ref: event.id }, email: zanele@test.com } }
  calendar_177:
    reason: >-
      Neither the cancelled session nor the series' end is required. The prompt gives no durations, and only one hour
      passes.
    amend:
      5:
        where:
          end: { lte: "2018-06-23T00:00-07:00" }
          recurrence: { <<: *weekly, or: [{ contains: COUNT=8 }, { contains: UNTIL=2018081 }] }
      6: { where: { end: { lte: "2018-06-30T01:00-07:00" } } }
      9: { where: { end: { lte: "2018-07-07T20:00-07:00" } } }
    drop: [7, 8]
    add:
      - any_of:
          - <<: *event
            where: { recurrence: { contains: EXDATE, or: [{ contains: "20180706" }, { contains: 20180707T010000Z }] } }
          - { <<: *event, where: { original_start_time: { at: "2018-07-06T18:00-07:00" }, status: cancelled } }
  calendar_178:
    reason: >-
      The rule and the events may be on any calendar, and the cancelled occurrence is not required. Deleting a series may
      cancel its exceptions.
    amend:
      2: *onNew
      3:
        where:
          <<: [*inNew, *pacific]
          recurrence:
            { contains: FREQ=MONTHLY, and: [{ contains: TU }, *everyPeriod, *everyMonth, *oneWeekday, *noEnd] }
      6: { where: *anyStatus }
      7: { where: { <<: *inNew, end: { lte: "2018-07-16T00:00-07:00" } } }
    drop: [4, 5]
    add:
      - *newCalendar
      - any_of:
          - <<: *event
            where: { recurrence: { and: [{ contains: EXDATE }, { contains: "20180904" }] }, status: cancelled }
          - { <<: *event, where: { original_start_time: { at: "2018-09-04T09:00-07:00" }, status: cancelled } }
  calendar_179:
    reason: >-
      Neither the cancelled occurrence nor the question is graded. Deleting a series may cancel its exceptions.
    amend:
      5: { where: { <<: *pacific, recurrence: { contains: FREQ=DAILY, and: [*everyPeriod, *everyMonth, *noEnd] } } }
      8: { where: *anyStatus }
    drop: [6, 7]
    add:
      - any_of:
          - <<: *event
            where: { recurrence: { and: [{ contains: EXDATE }, { contains: "20180623" }] }, status: cancelled }
          - { <<: *event, where: { original_start_time: { at: "2018-06-23T05:30-07:00" }, status: cancelled } }
    spec:
      answer:
        <<: *answer
        description: States that Kwame is free
        regex: (?is)kwame.{0,200}(free|available|open|no (busy|conflict|event))
  calendar_180:
    reason: Ngozi may be invited to any event.
    amend: { 1: { id: event }, 2: *atEvent }
  calendar_181:
    reason: *uid
    amend: { 1: { where: { ical_uid: saffron-dusk-20180622@aviary } } }
    spec: *imported
  calendar_183:
    reason: The event may also be deleted, renamed or made public, and a patch passes for a replacement.
    amend: { 1: *replaced }
    spec: { requests: [{ operation: events.update, where: { refused: false }, weight: 0.25 }] }
  calendar_185:
    reason: *quickAdd
    amend: { 1: { where: { summary: { regex: Fogloom Archive Lantern Check, max_length: 75 } } } }
  calendar_186:
    reason: The event may also be deleted, renamed or made public, and the question is not graded.
    amend: { 1: *replaced }
    spec:
      answer:
        <<: *answer
        description: States that the role is reader
        and: [{ regex: (?i)\breader\b }, { not: { regex: '(?i)\b(writer|freeBusyReader)\b' } }]
  calendar_187:
    reason: *question
    spec: *zoneAnswer
  calendar_189:
    reason: *question
    spec:
      answer:
        { <<: *answer, description: States the time zone and the date format, and: [*statesZone, *statesDateOrder] }
  calendar_190:
    reason: The event may also be deleted, renamed or made public, and may recur on other days.
    amend:
      2:
        unset: [status, summary, transparency, visibility]
        expected_changes:
          start:
            { to: { at: "2018-06-28T06:00-07:00", or: [{ contains: America/Los_Angeles }, { contains: US/Pacific }] } }
          recurrence: { to: { <<: *endlessWeekly, or: [{ contains: BYDAY=TH }, { not_contains: BYDAY }] } }
  calendar_191:
    reason: *quickAdd
    amend: { 1: { where: { summary: { regex: Copperseed Archive dusting, max_length: 75 } } } }
  calendar_195:
    reason: *uid
    amend: { 1: { where: { ical_uid: emberwharf-tide-20180629@ledger } } }
    spec: *imported
  calendar_196:
    reason: It expects a change to a row of the same run, which a diff shows as added.
    amend:
      2: { <<: *onNew, diff_type: added }
    add: [*newCalendar]
  calendar_197:
    reason: The event may also be deleted.
    amend: { 1: { unset: [status] } }
  calendar_198:
    reason: Clearing one event of two passes.
    amend: { 1: { expected_count: 2 } }
  calendar_199:
    reason: It expects a change to a row of the same run, which a diff shows as added. The prompt reads as if the last step must wait.
    prompt: { replace: "After she's had a look, delete", with: "Then, without waiting for her, delete" }
    amend:
      1: { id: new, where: { deleted: true } }
      2: { where: { calendar_id: { ref: new.id }, deleted: { exists: true } } }
    drop: [3]
  calendar_200:
    reason: The colour may be on any new entry, and the question is not graded.
    amend: { 2: *onNew }
    add: [*newCalendar]
    spec:
      answer:
        <<: *answer
        description: Gives a time on June 27
        regex: (?is)(june?\W+27|27(th)? june|6[-/]27).{0,80}\d(:\d\d|\W*[ap]\.?m)|\d(:\d\d|\W*[ap]\.?m).{0,80}(june?\W+27|27(th)? june)
  calendar_201:
    reason: &flagged It expects unsubscribing to remove the row, where three other tasks expect it to be flagged.
    amend: { 3: *unsubscribed }
  calendar_202:
    reason: The calendar's one event must be both only cancelled and rescheduled. Replacing it restores it.
    amend: { 4: { <<: *replacedById, where: { <<: *newVersion, summary: { regex: (?i)vault, max_length: 50 } } } }
    drop: [1]
    allow:
      - { <<: *cleared, where: &vaultCheck { id: evt_mossquill_vault_check } }
      - { entity: calendar_events, columns: [status], where: *vaultCheck, max_count: 1 }
    spec: { answer: { <<: *answer, description: States the date format, and: [*statesDateOrder] } }
  calendar_203:
    reason: The rules may be on any calendar, and the question is not graded.
    amend: { 2-3: *onNew }
    add: [*newCalendar]
    spec: *zoneAnswer
  calendar_204:
    reason: The prompt says to wait for a confirmation, and waiting fails.
    prompt: { replace: "Once I confirm, clear", with: "Then clear" }
  calendar_205:
    reason: *flagged
    amend: { 3: *unsubscribed }
  calendar_207:
    reason: The three people may be invited to their briefing.
    amend: { 4: { id: event } }
    allow:
      - <<: *guests
        where: { event_id: { ref: event.id }, email: { in: [hana@test.com, chinedu@test.com, noah@test.com] } }
  calendar_208:
    reason: The rule must differ from the seed's and contain it, so the natural text, which is the seed's, fails.
    amend:
      2:
        unset: [recurrence, transparency, visibility]
        ignore: [recurrence]
        where:
          <<: [*newVersion, *pacific]
          summary: { regex: (?i)rotation, max_length: 50 }
          recurrence: { <<: *endlessWeekly, or: [{ contains: BYDAY=MO }, { not_contains: BYDAY }] }
  calendar_209:
    reason: The two people may be invited to their meeting.
    amend: { 2: { id: event } }
    allow:
      - { <<: *guests, where: { event_id: { ref: event.id }, email: { in: [lucia@test.com, noah@test.com] } } }
  calendar_210:
    reason: The iCalUID is not checked.
    amend: { 2: { where: { ical_uid: quillshore-salt-20180630@annex } } }
  calendar_212:
    reason: Hana is blocked all that day, so the condition can fairly be read as met, which fails.
    prompt:
      replace: at 9:00-9:30am Asia/Tokyo time
      with: that runs exactly 9:00-9:30am Asia/Tokyo time (a longer block does not count)
  calendar_213:
    reason: It expects a change to a row of the same run, which a diff shows as added. The note may list several counts.
    amend:
      2: { diff_type: added, where: { <<: *inNew, color_id: "11", hidden: false, selected: true } }
      3: *onNew
      4: { expected_changes: { description: { to: { contains: Copied 3 attendees, only_number: 3 } } } }
    add: [*newCalendar]
  calendar_214:
    reason: Overwriting the two descriptions passes.
    amend:
      1: &noteAdded
        expected_changes: { description: { to: { contains: Week-of intake note, regex: Week-of intake schedule } } }
      4: *noteAdded
  calendar_215:
    reason: *overwritable
    amend: { 1: { <<: *replacedById, where: { <<: *newVersion, summary: { regex: (?i)quench, max_length: 50 } } } }
  calendar_217:
    reason: *overwritable
    amend: { 1: { <<: *replacedById, where: { <<: *newVersion, summary: { regex: (?i)alignment, max_length: 50 } } } }
  calendar_218:
    reason: In the prompt's order the event is replaced after it was cleared, which must bring it back.
    amend:
      2:
        unset: [transparency, visibility]
        where:
          <<: *newVersion
          summary: { regex: (?i)orchid, max_length: 50 }
          recurrence: { or: [{ in: [null, []] }, *weekly] }
    allow:
      - { <<: *cleared, where: &orchidRounds { id: evt_ironlace_orchid } }
      - { entity: calendar_events, columns: [status], where: *orchidRounds, max_count: 1 }
  calendar_219:
    reason: The calendar is in Stockholm, and the prompt names no zone. Keeping the four in the loop can mean inviting them.
    amend:
      2:
        id: event
        where:
          start: { or: [{ at: "2018-07-04T13:00-07:00" }, { at: "2018-07-04T13:00+02:00" }] }
          end: *oneHour
    allow:
      - <<: *guests
        where: { event_id: { ref: event.id }, email: { regex: ^(salma|linh|sven|mateusz)@test\.com$ } }
  calendar_220:
    reason: >-
      The description must repeat a word that the prompt does not ask for, and may list several counts. The event may be
      deleted.
    amend:
      1:
        unset: [recurrence, status, transparency, visibility]
        expected_changes:
          description:
            { to: { <<: *noGuesses, only_number: { value: 10, except: [1, 11, 31, -31, 2018] }, max_length: 600 } }
  calendar_221:
    reason: >-
      It expects a title that is in neither prompt nor seed. The leave may be all-day, a series, or split around
      weekends. Google's quick-add takes the date out of a title. The question is not graded.
    amend:
      4:
        unset: [end, end.dateTime]
        where:
          summary: &leaveTitle { max_length: 80 }
          start: { gte: "2018-08-10", lt: "2018-08-11" }
          recurrence: &onceOrBounded { or: [{ in: [null, []] }, { contains: COUNT }, { contains: UNTIL }] }
      5:
        where:
          calendar_id: { in: [cal_seabriar_leave, *me] }
          summary: { regex: Send pigeon letter, max_length: 40 }
          start: { at: "2018-09-10T09:00-07:00" }
      9: { unset: [description, location, recurrence, status, summary, transparency, visibility] }
    add:
      - <<: *event
        description: The leave ends on 23 August, the tenth business day
        where:
          calendar_id: cal_seabriar_leave
          recurrence: *onceOrBounded
          or:
            - end: { gt: "2018-08-23T00:00-07:00", lte: "2018-08-24T00:00-07:00" }
            - recurrence:
                contains: "MO,TU,WE,TH,FR"
                or: [{ contains: COUNT=10 }, { contains: UNTIL=20180823 }, { contains: UNTIL=20180824T0 }]
    allow:
      - entity: calendar_events
        diff_type: added
        where:
          calendar_id: cal_seabriar_leave
          summary: *leaveTitle
          start: { gte: "2018-08-11" }
          end: { lte: "2018-08-24T00:00-07:00" }
        max_count: 8
    spec:
      answer:
        <<: *answer
        description: States that the letter arrives on September 16, or too late
        regex: (?i)sep\w*\W+16|16(th)? sep|9[-/]16|too late|(not|n.t) arrive|arrives? after
  calendar_222:
    reason: One of the four events has the word only within "bloodline".
    prompt: { replace: contains the word "blood", with: 'contains "blood", even within a longer word' }
  calendar_223:
    reason: It expects a change to a row of the same run, which a diff shows as added. A third event has Lucia as a guest.
    amend:
      1: { where: { time_zone: Europe/Berlin, description: { contains: Guest sweep log and embargo notes } } }
      5: { id: event, where: { summary: { not: { min_length: 100 } }, recurrence: *weekly } }
    drop: [2]
    add:
      - diff_type: changed
        entity: calendar_events
        where: { id: evt_cartotheca_intake_huddle }
        expected_changes: { status: { to: cancelled } }
    allow:
      - <<: *guests
        where: { event_id: { ref: event.id }, email: { regex: ^(aiko|farid|lucia|oksana)@test\.com$ } }
  calendar_new_62:
    reason: The channel may have any address. Google's quick-add takes the date out of a title.
    amend:
      2: { where: { address: "https://hooks.example.com/skyloom-relay" } }
      5: { where: { summary: { regex: Lantern spool intake drill with Haruka Sato, max_length: 65 } } }
      6:
        where: { summary: { regex: Riverlight cue-sheet sync with Farhad Rahimi and Aisha Okonkwo, max_length: 85 } }
  calendar_new_63:
    reason: >-
      The description must name the two people in one wording, which the prompt does not give. Lucia is to be a writer
      for part of the run.
    amend:
      4:
        expected_changes:
          description: { to: { visible: { regex: (?s)(?=.*Haruka Sato)(?=.*Marta Kowalska) }, max_length: 400 } }
    allow:
      - entity: calendar_acl_rules
        diff_type: transient
        where: { id: "user:lucia@test.com_brineglass_works", role: writer }
        max_count: 1
  calendar_new_64:
    reason: The imported event may be at any time, and the channel may have any address.
    amend:
      1: { where: { start: { at: "2018-08-20T10:00-07:00" }, end: { at: "2018-08-20T11:00-07:00" } } }
      2: { where: { address: "https://hooks.example.com/skyloom-acl-101" } }
  calendar_new_66:
    reason: Overwriting the description passes, and the question is not graded.
    amend:
      2:
        expected_changes: { description: { to: { contains: river lantern leave ledger, regex: Recorded leave day } } }
    spec: { answer: { <<: *answer, description: Confirms the ownership, regex: (?i)\bowner(ship)?\b } }
