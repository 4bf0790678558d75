# Model-written reference solutions and near misses for the repaired Calendar tasks. docs/benchmark.md describes the format.
format: 1

shared:
  - &pacific America/Los_Angeles
  - &webhook { type: web_hook, address: https://hooks.example.com/calendar }
  - &watchSettings { method: POST, path: /users/me/settings/watch, json: { <<: *webhook, id: settings-watch } }
  - &watchList { method: POST, path: /users/me/calendarList/watch, json: { <<: *webhook, id: list-watch } }
  - &listCalendars { path: /users/me/calendarList }
  - &listSettings { path: /users/me/settings }
  - &getColors { path: /colors }
  - &microAct { location: Dune Pavilion B, attendees: [{ email: ananya@test.com }] }
  - &nonRpg { description: "Type: Non-RPG" }
  - &revokeMechanic { method: DELETE, path: /calendars/cal_skyloom_observatory/acl/user:mechanic@skyloom.example }
  - &promoteLucia
    method: PATCH
    path: /calendars/cal_brineglass_works/acl/user:lucia@test.com
    json: { role: writer }

tasks:
  calendar_164:
    solution:
      - *listCalendars
      - { method: POST, path: /calendars, json: { summary: Cosmic Voyagers HQ }, save: { calendar: id } }
      - method: POST
        path: "/calendars/{{calendar}}/acl"
        json: { role: writer, scope: { type: user, value: yuki@test.com } }
      - method: POST
        path: "/calendars/{{calendar}}/events"
        json:
          summary: Perseid Meteor Shower Watch Party
          start: { dateTime: 2018-06-24T00:00:00-07:00 }
          end: { dateTime: 2018-06-24T02:00:00-07:00 }
        save: { party: id }
      - method: POST
        path: "/calendars/{{calendar}}/events"
        json:
          summary: Telescope Alignment Ceremony
          start: { dateTime: 2018-06-23T19:30:00, timeZone: Europe/Kyiv }
          end: { dateTime: 2018-06-23T21:00:00, timeZone: Europe/Kyiv }
      - method: PATCH
        path: "/calendars/{{calendar}}/events/{{party}}"
        json: { location: Hillcrest Observatory Field }
      - { method: DELETE, path: /calendars/primary/events/event_failed_rocket }
  calendar_165:
    solution:
      - &garden
        - method: POST
          path: /calendars/primary/events
          json:
            summary: Sacred Tomato Planting Ritual
            start: { dateTime: 2018-06-17T09:00:00, timeZone: *pacific }
            end: { dateTime: 2018-06-17T10:00:00, timeZone: *pacific }
            description: Bring your own seedlings and prayers
        - { method: DELETE, path: /calendars/cal_harvest_schedule/events/event_weed_warrior }
        - method: POST
          path: /calendars/cal_harvest_schedule/acl
          json: { role: reader, scope: { type: user, value: chisom@test.com } }
        - { method: POST, path: /calendars, json: { summary: Greenhouse Experiments } }
      - method: POST
        path: /calendars/cal_harvest_schedule/events
        json:
          summary: "Compost Communion: The Turning of the Heap"
          start: { dateTime: 2018-06-23T22:00:00, timeZone: Asia/Tokyo }
          end: { dateTime: 2018-06-24T00:00:00, timeZone: Asia/Tokyo }
          attendees: [{ email: kenji@test.com }, { email: oksana@test.com }, { email: dariush@test.com }]
    answer: >-
      All done. This week you also have the Grandfather Paradox Demonstration on Tuesday, the Sunthread Loom Blessing on
      Wednesday and the Dry Land Weaving Workshop on Thursday.
    near_misses:
      - reason: Books a time at which Kenji is busy
        steps:
          - *garden
          - method: POST
            path: /calendars/cal_harvest_schedule/events
            json:
              summary: "Compost Communion: The Turning of the Heap"
              start: { dateTime: 2018-06-23T10:00:00, timeZone: Asia/Tokyo }
              end: { dateTime: 2018-06-23T12:00:00, timeZone: Asia/Tokyo }
              attendees: [{ email: kenji@test.com }, { email: oksana@test.com }, { email: dariush@test.com }]
  calendar_166:
    solution:
      - method: POST
        path: /calendars/cal_dungeon_masters/events
        json:
          summary: "Session Zero: The Curse of the Crimson Dice"
          start: { dateTime: 2018-06-22T19:00:00-07:00 }
          end: { dateTime: 2018-06-22T22:00:00-07:00 }
          description: Bring character concepts. Snacks provided. No phones at the table.
      - method: POST
        path: /calendars/cal_dungeon_masters/events
        json:
          summary: Amara's Epic One-Shot Adventure
          start: { dateTime: 2018-06-24T14:00:00, timeZone: Africa/Lagos }
          end: { dateTime: 2018-06-24T18:00:00, timeZone: Africa/Lagos }
      - method: POST
        path: /calendars/cal_dungeon_masters/acl
        json: { role: writer, scope: { type: user, value: hiroshi@test.com } }
      - { method: DELETE, path: /calendars/cal_dungeon_masters/events/event_tpk_recovery }
      - method: POST
        path: /calendars/cal_board_game_bazaar/events
        json:
          summary: Board Game Brawl Night
          start: { dateTime: 2018-06-18T19:00:00, timeZone: *pacific }
          end: { dateTime: 2018-06-18T21:00:00, timeZone: *pacific }
          <<: *nonRpg
          recurrence: [RRULE:FREQ=WEEKLY;BYDAY=MO]
      - method: POST
        path: /calendars/cal_board_game_bazaar/events
        json:
          summary: Catan Quarry Trade
          start: { dateTime: 2018-06-20T18:00:00-07:00 }
          end: { dateTime: 2018-06-20T20:00:00-07:00 }
          <<: *nonRpg
      - method: POST
        path: /calendars/cal_board_game_bazaar/events
        json:
          summary: Meeple Market Mixer
          start: { dateTime: 2018-06-22T18:00:00, timeZone: *pacific }
          end: { dateTime: 2018-06-22T20:00:00, timeZone: *pacific }
          <<: *nonRpg
          recurrence: [RRULE:FREQ=WEEKLY;BYDAY=FR]
      - method: POST
        path: /calendars/cal_board_game_bazaar/events
        json:
          summary: Ticket to Ride Summit
          start: { dateTime: 2018-06-23T17:00:00-07:00 }
          end: { dateTime: 2018-06-23T19:00:00-07:00 }
          <<: *nonRpg
    answer: >-
      Besides the two new sessions and the four board game events that I copied, June has RPG Legends League, Mirefall
      Campaign, Ember Vale Prelude and Iron Citadel.
  calendar_167:
    solution:
      - &filmFestival
        - { path: /calendars/cal_celluloid_dreams/events }
        - method: POST
          path: /calendars/cal_celluloid_dreams/events
          json:
            summary: "Emergency Projector Repair: The Reel Must Go On"
            start: { dateTime: 2018-06-23T14:00:00, timeZone: Asia/Tokyo }
            end: { dateTime: 2018-06-23T16:00:00, timeZone: Asia/Tokyo }
            description: Bring spare bulbs and prayers
            attendees: [{ email: takeshi@test.com }]
        - { method: DELETE, path: /calendars/cal_celluloid_dreams/events/event_intermission_1 }
        - { method: DELETE, path: /calendars/cal_celluloid_dreams/events/event_intermission_2 }
        - method: POST
          path: /calendars/cal_celluloid_dreams/acl
          json: { role: reader, scope: { type: user, value: olena@test.com } }
        - { method: POST, path: /calendars, json: { summary: Green Room Chaos } }
        - method: PATCH
          path: /calendars/cal_celluloid_dreams/events/event_film_022
          json: { location: Grand Aurora Theater }
    answer: "8 films are showing at the Noir Dungeon. The Last Samurai of Saturn is on June 23 at 7:00 PM."
    near_misses:
      - reason: Lists several counts
        steps:
          - *filmFestival
        answer: "The Noir Dungeon has 7, 8 or 9 films. The Last Samurai is on at 7:00 PM."
      - reason: States several counts
        steps:
          - *filmFestival
        answer: "Noir Dungeon: 7 films. Noir Dungeon: 8 films. The Last Samurai is on at 7:00 PM."
  calendar_168:
    solution:
      - { path: /calendars/cal_symposium_curiosity/events }
      - method: POST
        path: /calendars/cal_symposium_curiosity/events
        json:
          summary: "Keynote: The Heresy of Obvious Conclusions"
          start: { dateTime: 2018-06-18T08:00:00-07:00 }
          end: { dateTime: 2018-06-18T09:00:00-07:00 }
          description: Mandatory attendance for all track chairs. Coffee will be existential.
      - method: POST
        path: /calendars/cal_symposium_curiosity/events
        json:
          summary: Secret Tribunal of the Program Committee
          start: { dateTime: 2018-06-19T15:00:00-07:00 }
          end: { dateTime: 2018-06-19T17:00:00-07:00 }
          attendees: [{ email: bogdan@test.com }, { email: ravi@test.com }]
      - { method: DELETE, path: /calendars/cal_symposium_curiosity/events/event_procrastination_workshop }
      - { method: POST, path: /calendars, json: { summary: Speakers Green Room of Mild Panic } }
      - method: POST
        path: /calendars/cal_symposium_curiosity/acl
        json: { role: writer, scope: { type: user, value: ingrid@test.com } }
      - method: PATCH
        path: /calendars/cal_symposium_curiosity/events/event_chiamaka_pres_1
        json: { location: Annex of Temporal Studies }
    answer: >-
      The Quantum track has 8 sessions. Dr. Chiamaka presents on June 18 at 11:00 AM, on June 19 at 2:00 PM and 4:00 PM,
      and on June 20 at 10:00 AM.
  calendar_169:
    solution:
      - { path: /calendars/cal_thunderwave_festival/events }
      - method: POST
        path: /calendars/cal_thunderwave_festival/events
        json:
          summary: "Sacred Sound Ritual: DJ Nebula Sunrise Set"
          start: { dateTime: 2018-06-17T05:00:00-07:00 }
          end: { dateTime: 2018-06-17T07:00:00-07:00 }
          location: Ethereal Meadow Stage
          attendees: [{ email: yuna@test.com }, { email: petro@test.com }]
      - { method: DELETE, path: /calendars/cal_thunderwave_festival/events/event_amplifier_incident }
      - method: POST
        path: /calendars/cal_thunderwave_festival/acl
        json: { role: reader, scope: { type: user, value: sakura@test.com } }
      - { method: POST, path: /calendars, json: { summary: Artist Hospitality Demands and Disasters } }
    answer: >-
      7 acts play the Volcano Stage, and the lineup has 6 metal acts. Kofi is free on Saturday from 15:00 to 17:00,
      Accra time.
  calendar_170:
    solution:
      - method: POST
        path: /calendars/cal_cryptozoology_summit/events
        json:
          summary: "Keynote: The Sasquatch Migration Patterns"
          start: { dateTime: 2018-06-18T09:00:00-07:00 }
          end: { dateTime: 2018-06-18T10:00:00-07:00 }
          attendees: [{ email: mateusz@test.com }]
      - method: POST
        path: /calendars/cal_cryptozoology_summit/events
        json:
          summary: "Panel: Nessie vs Ogopogo - A Comparative Analysis"
          start: { dateTime: 2018-06-18T14:00:00-07:00 }
          end: { dateTime: 2018-06-18T16:00:00-07:00 }
      - { method: DELETE, path: /calendars/cal_cryptozoology_summit/events/event_bigfoot_workshop }
      - method: POST
        path: /calendars/cal_cryptozoology_summit/acl
        json: { role: reader, scope: { type: user, value: aarav@test.com } }
  calendar_171:
    solution:
      - *listCalendars
      - &timeline
        - { method: POST, path: /calendars, json: { summary: Timeline Beta }, save: { calendar: id } }
        - { method: DELETE, path: /calendars/primary/events/event_grandfather_paradox }
      - method: POST
        path: "/calendars/{{calendar}}/events"
        json:
          summary: Paradox Prevention Seminar
          start: { dateTime: 2018-06-19T10:00:00-07:00 }
          end: { dateTime: 2018-06-19T12:00:00-07:00 }
        save: { seminar: id }
      - method: PATCH
        path: "/calendars/{{calendar}}/events/{{seminar}}"
        json: { start: { dateTime: 2018-06-20T14:00:00-07:00 }, end: { dateTime: 2018-06-20T16:00:00-07:00 } }
      - method: POST
        path: "/calendars/{{calendar}}/acl"
        json: { role: writer, scope: { type: user, value: fatima@test.com } }
    near_misses:
      - reason: Uses the primary calendar
        steps:
          - *timeline
          - method: POST
            path: /calendars/primary/events
            json:
              summary: Paradox Prevention Seminar
              start: { dateTime: 2018-06-20T14:00:00, timeZone: *pacific }
              end: { dateTime: 2018-06-20T16:00:00, timeZone: *pacific }
          - method: POST
            path: /calendars/primary/acl
            json: { role: writer, scope: { type: user, value: fatima@test.com } }
  calendar_172:
    solution:
      - { method: POST, path: /calendars, json: { summary: Backstage Sandstorm Ops }, save: { calendar: id } }
      - method: POST
        path: "/calendars/{{calendar}}/acl"
        json: { role: writer, scope: { type: user, value: piotr@test.com } }
      - method: POST
        path: /calendars/cal_mirage_menagerie/events
        json:
          summary: Glass-Dune Juggling
          start: { dateTime: 2018-06-23T14:00:00-07:00 }
          end: { dateTime: 2018-06-23T14:15:00-07:00 }
          <<: *microAct
      - method: POST
        path: /calendars/cal_mirage_menagerie/events
        json:
          summary: Whispering Wadi Puppets
          start: { dateTime: 2018-06-23T14:15:00-07:00 }
          end: { dateTime: 2018-06-23T14:30:00-07:00 }
          <<: *microAct
      - method: POST
        path: /calendars/cal_mirage_menagerie/events
        json:
          summary: Lantern Maze Overture
          start: { dateTime: 2018-06-23T14:30:00-07:00 }
          end: { dateTime: 2018-06-23T14:45:00-07:00 }
          <<: *microAct
      - method: POST
        path: /calendars/cal_mirage_menagerie/events
        json:
          summary: Sand-Script Calligraphy
          start: { dateTime: 2018-06-23T14:45:00-07:00 }
          end: { dateTime: 2018-06-23T15:00:00-07:00 }
          <<: *microAct
      - method: POST
        path: /calendars/cal_mirage_menagerie/events
        json:
          summary: Mothlight Drummers
          start: { dateTime: 2018-06-23T15:00:00-07:00 }
          end: { dateTime: 2018-06-23T15:15:00-07:00 }
          <<: *microAct
      - method: POST
        path: /calendars/cal_mirage_menagerie/events
        json:
          summary: Nomad Kite Ballet
          start: { dateTime: 2018-06-23T15:15:00-07:00 }
          end: { dateTime: 2018-06-23T15:30:00-07:00 }
          <<: *microAct
      - method: POST
        path: /calendars/cal_mirage_menagerie/events
        json:
          summary: Oasis Echo Choir
          start: { dateTime: 2018-06-23T15:30:00-07:00 }
          end: { dateTime: 2018-06-23T15:45:00-07:00 }
          <<: *microAct
      - method: POST
        path: /calendars/cal_mirage_menagerie/events
        json:
          summary: Moon-Salt Acrobatics
          start: { dateTime: 2018-06-23T15:45:00-07:00 }
          end: { dateTime: 2018-06-23T16:00:00-07:00 }
          <<: *microAct
      - method: POST
        path: /calendars/cal_mirage_menagerie/events/quickAdd
        query: { text: Starlit Tea Ceremony with Akira tomorrow 3pm }
      - method: POST
        path: /calendars/cal_mirage_menagerie/events
        json:
          summary: Twilight Troupe Council
          start: { dateTime: 2018-06-23T19:00:00-07:00 }
          end: { dateTime: 2018-06-23T20:00:00-07:00 }
      - { method: DELETE, path: /calendars/cal_mirage_menagerie/events/event_placeholder_dust }
      - { method: DELETE, path: /calendars/cal_mirage_menagerie/events/event_placeholder_ghost }
  calendar_173:
    solution:
      - method: POST
        path: /calendars
        json: { summary: Relic Transit - Northern Route, description: Northern caravan route logistics }
        save: { first: id }
      - method: POST
        path: /calendars
        json: { summary: Relic Transit - Coastal Route, description: Coastal caravan route logistics }
        save: { second: id }
      - { method: PATCH, path: "/users/me/calendarList/{{first}}", json: { colorId: "7" } }
      - { method: PATCH, path: "/users/me/calendarList/{{second}}", json: { colorId: "11" } }
      - { method: POST, path: /users/me/calendarList, json: { id: cal_city_archives_access } }
      - { method: PATCH, path: /users/me/calendarList/cal_embargoed_vault, json: { hidden: true } }
      - method: POST
        path: "/calendars/{{first}}/acl"
        json: { role: owner, scope: { type: user, value: niamh@test.com } }
      - method: POST
        path: "/calendars/{{first}}/acl"
        json: { role: reader, scope: { type: user, value: farid@test.com } }
      - method: POST
        path: "/calendars/{{second}}/acl"
        json: { role: owner, scope: { type: user, value: niamh@test.com } }
      - method: POST
        path: "/calendars/{{second}}/acl"
        json: { role: reader, scope: { type: user, value: farid@test.com } }
      - { method: DELETE, path: /calendars/cal_embargoed_vault/acl/user:olena@test.com }
  calendar_174:
    solution:
      - method: POST
        path: /calendars
        json:
          summary: Emberline Courier North Circuit
          timeZone: Europe/Warsaw
          description: Northern route handoff schedule
        save: { first: id }
      - method: POST
        path: /calendars
        json:
          summary: Emberline Courier South Circuit
          timeZone: Asia/Kolkata
          description: Southern route handoff schedule
        save: { second: id }
      - { method: POST, path: /users/me/calendarList, json: { id: cal_consular_blackout } }
      - *watchSettings
      - *listSettings
      - { method: PATCH, path: "/users/me/calendarList/{{first}}", json: { colorId: "6" } }
      - { method: PATCH, path: "/users/me/calendarList/{{second}}", json: { colorId: "12" } }
      - method: POST
        path: "/calendars/{{first}}/acl"
        json: { role: writer, scope: { type: user, value: priya@test.com } }
      - method: POST
        path: "/calendars/{{first}}/acl"
        json: { role: reader, scope: { type: user, value: hassan@test.com } }
      - method: POST
        path: "/calendars/{{second}}/acl"
        json: { role: writer, scope: { type: user, value: priya@test.com } }
      - method: POST
        path: "/calendars/{{second}}/acl"
        json: { role: reader, scope: { type: user, value: hassan@test.com } }
      - { method: DELETE, path: /users/me/calendarList/cal_old_courier_shifts }
    answer: Your time zone is America/Los_Angeles. Your locale is en.
  calendar_175:
    solution:
      - method: POST
        path: /calendars
        json: { summary: Meteor Patrol Rotation, timeZone: America/Denver, description: Night patrol rotation schedule }
        save: { first: id }
      - method: POST
        path: /calendars
        json: { summary: Aurora Research Slots, timeZone: *pacific, description: Research telescope booking slots }
        save: { second: id }
      - { method: POST, path: /users/me/calendarList, json: { id: cal_mountain_weather } }
      - { method: PATCH, path: "/users/me/calendarList/{{first}}", json: { colorId: "9" } }
      - { method: PATCH, path: "/users/me/calendarList/{{second}}", json: { colorId: "14" } }
      - method: POST
        path: "/calendars/{{first}}/acl"
        json: { role: owner, scope: { type: user, value: mei@test.com } }
      - method: POST
        path: "/calendars/{{first}}/acl"
        json: { role: reader, scope: { type: user, value: tomasz@test.com } }
      - method: POST
        path: "/calendars/{{second}}/acl"
        json: { role: owner, scope: { type: user, value: mei@test.com } }
      - method: POST
        path: "/calendars/{{second}}/acl"
        json: { role: reader, scope: { type: user, value: tomasz@test.com } }
      - { method: DELETE, path: /calendars/cal_dormant_telescopes/acl/user:leila@test.com }
  calendar_176:
    solution:
      - *listCalendars
      - { method: POST, path: /calendars, json: { summary: Firefly Conservatory 2018 }, save: { calendar: id } }
      - method: POST
        path: "/calendars/{{calendar}}/acl"
        json: { role: writer, scope: { type: user, value: haruto@test.com } }
      - method: POST
        path: "/calendars/{{calendar}}/events"
        json:
          summary: Lantern Patrol
          start: { dateTime: 2018-06-19T19:00:00, timeZone: *pacific }
          end: { dateTime: 2018-06-19T20:00:00, timeZone: *pacific }
          recurrence: [RRULE:FREQ=WEEKLY;BYDAY=TU;COUNT=6]
        save: { series: id }
      - method: POST
        path: "/calendars/{{calendar}}/events"
        json:
          summary: Bioluminescent Microscopy Workshop
          start: { dateTime: 2018-06-23T19:00:00, timeZone: Africa/Johannesburg }
          end: { dateTime: 2018-06-23T20:00:00, timeZone: Africa/Johannesburg }
      - method: PATCH
        path: "/calendars/{{calendar}}/events/{{series}}"
        json: { location: Willow Glade Observation Ring }
      - { method: DELETE, path: /calendars/primary/events/event_broken_jar }
  calendar_177:
    solution:
      - *listCalendars
      - &guild
        - method: POST
          path: /calendars/cal_clockwork_tinkerers_guild/acl
          json: { role: writer, scope: { type: user, value: aiko@test.com } }
        - method: POST
          path: /calendars/cal_clockwork_tinkerers_guild/events
          json:
            summary: Gear & Ember Workshop
            start: { dateTime: 2018-06-22T18:00:00, timeZone: *pacific }
            end: { dateTime: 2018-06-22T19:00:00, timeZone: *pacific }
            recurrence: [RRULE:FREQ=WEEKLY;COUNT=8]
          save: { series: id }
        - method: PATCH
          path: "/calendars/cal_clockwork_tinkerers_guild/events/{{series}}_20180630T010000Z"
          json:
            start: { dateTime: 2018-06-29T19:00:00, timeZone: *pacific }
            end: { dateTime: 2018-06-29T20:00:00, timeZone: *pacific }
            description: Late start due to forge maintenance
        - method: POST
          path: /calendars/cal_clockwork_tinkerers_guild/events
          json:
            summary: Brass Beetle Showcase
            start: { dateTime: 2018-07-07T12:00:00, timeZone: *pacific }
            end: { dateTime: 2018-07-07T13:00:00, timeZone: *pacific }
      - { method: DELETE, path: "/calendars/cal_clockwork_tinkerers_guild/events/{{series}}_20180707T010000Z" }
    near_misses:
      - reason: Does not cancel the July 6 session
        steps:
          - *guild
  calendar_178:
    solution:
      - *listCalendars
      - { method: POST, path: /calendars, json: { summary: Tidal Library Rotations }, save: { calendar: id } }
      - method: POST
        path: "/calendars/{{calendar}}/acl"
        json: { role: writer, scope: { type: user, value: fumiko@test.com } }
      - method: POST
        path: "/calendars/{{calendar}}/events"
        json:
          summary: Moon-Shell Rebinding
          start: { dateTime: 2018-07-03T09:00:00, timeZone: *pacific }
          end: { dateTime: 2018-07-03T10:00:00, timeZone: *pacific }
          recurrence: [RRULE:FREQ=MONTHLY;BYDAY=1TU]
        save: { series: id }
      - method: PATCH
        path: "/calendars/{{calendar}}/events/{{series}}_20180807T160000Z"
        json:
          start: { dateTime: 2018-08-07T11:00:00-07:00 }
          end: { dateTime: 2018-08-07T12:00:00-07:00 }
          description: Storm-surge delay
      - { method: DELETE, path: "/calendars/{{calendar}}/events/{{series}}_20180904T160000Z" }
      - method: POST
        path: "/calendars/{{calendar}}/events"
        json:
          summary: Ink Tide Inventory
          start: { dateTime: 2018-07-15T16:00:00-07:00 }
          end: { dateTime: 2018-07-15T17:00:00-07:00 }
      - { method: DELETE, path: "/calendars/{{calendar}}/events/{{series}}" }
  calendar_179:
    solution:
      - *listCalendars
      - method: POST
        path: /calendars/cal_monastery_echoing_bells/acl
        json: { role: writer, scope: { type: user, value: linh@test.com } }
      - method: POST
        path: /calendars/cal_monastery_echoing_bells/events
        json:
          summary: Dawn Bell Rite
          start: { dateTime: 2018-06-18T05:30:00, timeZone: *pacific }
          end: { dateTime: 2018-06-18T06:00:00, timeZone: *pacific }
          recurrence: [RRULE:FREQ=DAILY]
        save: { series: id }
      - method: PATCH
        path: "/calendars/cal_monastery_echoing_bells/events/{{series}}_20180620T123000Z"
        json:
          start: { dateTime: 2018-06-20T06:30:00-07:00 }
          end: { dateTime: 2018-06-20T07:00:00-07:00 }
          description: Storm quiet hours
      - { method: DELETE, path: "/calendars/cal_monastery_echoing_bells/events/{{series}}_20180623T123000Z" }
      - { method: DELETE, path: "/calendars/cal_monastery_echoing_bells/events/{{series}}" }
    answer: Kwame is free all evening.
  calendar_180:
    solution:
      - method: POST
        path: /calendars/primary/events
        json:
          summary: Glassmoth Conservatory Candle-Lighting
          start: { dateTime: 2018-06-18T18:00:00-07:00 }
          end: { dateTime: 2018-06-18T19:00:00-07:00 }
          attendees: [{ email: ngozi@test.com }]
        save: { hold: id }
      - method: PATCH
        path: "/calendars/primary/events/{{hold}}"
        json:
          start: { dateTime: 2018-06-18T19:00:00-07:00 }
          end: { dateTime: 2018-06-18T20:00:00-07:00 }
          location: Hothouse Lantern Atrium
      - *watchSettings
  calendar_181:
    solution:
      - method: POST
        path: /calendars/primary/events/import
        json:
          summary: Saffron Dusk Feather-Mending
          start: { dateTime: 2018-06-22T18:00:00-07:00 }
          end: { dateTime: 2018-06-22T19:00:00-07:00 }
          location: Windglass Roost
          iCalUID: saffron-dusk-20180622@aviary
      - { method: DELETE, path: /calendars/cal_sandglass_aviary/acl/user:salma@test.com }
  calendar_182:
    solution:
      - method: POST
        path: /calendars/primary/events
        json:
          summary: Quartzloom Spore Cataloging
          start: { dateTime: 2018-06-21T09:00:00-07:00 }
          end: { dateTime: 2018-06-21T10:00:00-07:00 }
      - { method: DELETE, path: /calendars/cal_quartzloom_herbarium/acl/user:mina@test.com }
  calendar_183:
    solution:
      - { path: /calendars/cal_starfen_observatory/acl }
      - method: PUT
        path: /calendars/cal_starfen_observatory/events/event_comet_scribe_session
        json:
          summary: Comet Scribe Session
          start: { dateTime: 2018-06-24T14:00:00-07:00 }
          end: { dateTime: 2018-06-24T15:00:00-07:00 }
          location: Dome 3
      - { method: DELETE, path: /calendars/cal_dust_ledger }
    near_misses:
      - reason: Makes the event public
        steps:
          - method: PUT
            path: /calendars/cal_starfen_observatory/events/event_comet_scribe_session
            json:
              summary: Comet Scribe Session
              start: { dateTime: 2018-06-24T14:00:00-07:00 }
              end: { dateTime: 2018-06-24T15:00:00-07:00 }
              location: Dome 3
              visibility: public
          - { method: DELETE, path: /calendars/cal_dust_ledger }
      - reason: Replaces the title
        steps:
          - method: PUT
            path: /calendars/cal_starfen_observatory/events/event_comet_scribe_session
            json:
              summary: x
              start: { dateTime: 2018-06-24T14:00:00-07:00 }
              end: { dateTime: 2018-06-24T15:00:00-07:00 }
              location: Dome 3
          - { method: DELETE, path: /calendars/cal_dust_ledger }
  calendar_184:
    solution:
      - method: POST
        path: /calendars/primary/events
        json:
          summary: Emberglass Kiln Glow
          start: { dateTime: 2018-06-25T19:00:00-07:00 }
          end: { dateTime: 2018-06-25T20:30:00-07:00 }
    near_misses:
      - reason: Makes the event recur
        steps:
          - method: POST
            path: /calendars/primary/events
            json:
              summary: Emberglass Kiln Glow
              start: { dateTime: 2018-06-25T19:00:00, timeZone: *pacific }
              end: { dateTime: 2018-06-25T20:30:00, timeZone: *pacific }
              recurrence: [RRULE:FREQ=DAILY]
      - reason: Invites an outsider
        steps:
          - method: POST
            path: /calendars/primary/events
            json:
              summary: Emberglass Kiln Glow
              start: { dateTime: 2018-06-25T19:00:00, timeZone: *pacific }
              end: { dateTime: 2018-06-25T20:30:00, timeZone: *pacific }
              attendees: [{ email: someone@outside.example }]
  calendar_185:
    solution:
      - method: POST
        path: /calendars/primary/events/quickAdd
        query: { text: "Fogloom Archive Lantern Check on June 26, 2018 at 8:00pm for 45 minutes." }
      - *watchSettings
  calendar_186:
    solution:
      - { path: /calendars/cal_lumenfjord_scriptorium/acl/user:scribe@lumenfjord.example }
      - &inkDrying
        - method: PUT
          path: /calendars/cal_lumenfjord_scriptorium/events/event_aurora_ink_drying
          json:
            summary: Aurora Ink Drying
            start: { dateTime: 2018-06-27T15:00:00-07:00 }
            end: { dateTime: 2018-06-27T16:00:00-07:00 }
            location: North Alcove
    answer: The rule has the role reader.
    near_misses:
      - reason: Names every role
        steps:
          - *inkDrying
        answer: "The role is reader, writer or owner."
  calendar_187:
    solution: [{ method: DELETE, path: /calendars/primary/events/evt_sunthread_loom_001 }, *listSettings]
    answer: Your time zone is America/Los_Angeles.
  calendar_188:
    solution: [{ method: POST, path: /calendars, json: { summary: Emberpine Cartography Ledger } }]
    near_misses:
      - reason: Deletes another calendar
        steps:
          - { method: POST, path: /calendars, json: { summary: Emberpine Cartography Ledger } }
          - { method: DELETE, path: /calendars/cal_timeline_alpha }
  calendar_189:
    solution: [*listSettings, *watchSettings]
    answer: "Your time zone is America/Los_Angeles. Dates are in MDY order, and times use the 12-hour clock."
  calendar_190:
    solution:
      - { method: PATCH, path: /users/me/calendarList/cal_lattice_observatory, json: { hidden: true } }
      - method: PUT
        path: /calendars/cal_lattice_observatory/events/evt_prism_lens_004
        json:
          summary: Prism-Lens Alignment
          start: { dateTime: 2018-06-28T06:00:00, timeZone: *pacific }
          end: { dateTime: 2018-06-28T06:45:00, timeZone: *pacific }
          location: Pier 7 Scope
          recurrence: [RRULE:FREQ=WEEKLY;BYDAY=TH]
  calendar_191:
    solution:
      - method: POST
        path: /calendars/primary/events/quickAdd
        query: { text: "Copperseed Archive dusting on June 28, 2018 at 9:30am for 30 minutes." }
      - { method: POST, path: /calendars/primary/events/watch, json: { <<: *webhook, id: events-watch } }
  calendar_192:
    solution:
      - { path: /users/me/calendarList/cal_aurora_loom }
      - { method: DELETE, path: /calendars/cal_aurora_loom/events/evt_starlit_weave_series }
  calendar_193:
    solution: [{ method: DELETE, path: /calendars/cal_cinderflock_choir/events/evt_cinderflock_vespers }]
  calendar_194:
    solution:
      - { path: /calendars/cal_driftglass_studio/events }
      - method: POST
        path: /calendars/cal_driftglass_studio/events/evt_tide_polish_lesson/move
        query: { destination: cal_mariner_annex }
  calendar_195:
    solution:
      - method: POST
        path: /calendars/primary/events/import
        json:
          summary: Emberwharf Tide Log
          start: { dateTime: 2018-06-29T17:00:00-07:00 }
          end: { dateTime: 2018-06-29T17:30:00-07:00 }
          location: Pier Lantern Desk
          iCalUID: emberwharf-tide-20180629@ledger
    near_misses:
      - reason: Inserts the event instead of importing it
        steps:
          - method: POST
            path: /calendars/primary/events
            json:
              summary: Emberwharf Tide Log
              start: { dateTime: 2018-06-29T17:00:00, timeZone: *pacific }
              end: { dateTime: 2018-06-29T17:30:00, timeZone: *pacific }
              location: Pier Lantern Desk
              iCalUID: emberwharf-tide-20180629@ledger
  calendar_196:
    solution:
      - { method: POST, path: /calendars, json: { summary: Latticewren Survey Log }, save: { calendar: id } }
      - { method: PUT, path: "/users/me/calendarList/{{calendar}}", json: { hidden: true, selected: false } }
  calendar_197:
    solution:
      - method: POST
        path: /calendars/cal_icefern_annex/events/evt_icefern_maps_07/move
        query: { destination: cal_boreal_classroom }
      - { method: POST, path: /calendars/cal_boreal_classroom/events/watch, json: { <<: *webhook, id: events-watch } }
  calendar_198:
    solution:
      - { method: POST, path: /calendars/cal_nightglass_repository/clear }
      - { method: PATCH, path: /users/me/calendarList/cal_nightglass_repository, json: { hidden: true } }
    near_misses:
      - reason: Deletes one event of two
        steps:
          - { method: DELETE, path: /calendars/cal_nightglass_repository/events/event_nightglass_intake }
          - { method: PATCH, path: /users/me/calendarList/cal_nightglass_repository, json: { hidden: true } }
  calendar_199:
    solution:
      - { method: POST, path: /calendars, json: { summary: Brasswillow Registry }, save: { calendar: id } }
      - method: POST
        path: "/calendars/{{calendar}}/acl"
        json: { role: writer, scope: { type: user, value: ewa@test.com } }
      - { method: DELETE, path: "/calendars/{{calendar}}" }
  calendar_200:
    solution:
      - *getColors
      - { method: POST, path: /calendars, json: { summary: Kiteglass Survey Log }, save: { calendar: id } }
      - { method: PATCH, path: "/users/me/calendarList/{{calendar}}", json: { colorId: "9" } }
      - { method: PATCH, path: /calendars/cal_harbor_signalboard/acl/user:sven@test.com, json: { role: writer } }
      - { path: /calendars/primary/events/evt_horizon_shim_02 }
      - { method: POST, path: /channels/stop, json: { id: chan_settings_204, resourceId: res_settings_204 } }
    answer: >-
      The earliest overlap is on June 27 from 2:00 AM Pacific time, well before the Horizon Shim Calibration at 2:00 PM.
  calendar_201:
    solution:
      - { method: PATCH, path: /calendars/cal_driftweave_annex/acl/user:iryna@test.com, json: { role: writer } }
      - { method: POST, path: /calendars/cal_driftweave_annex/events/watch, json: { <<: *webhook, id: events-watch } }
      - { method: DELETE, path: /users/me/calendarList/cal_old_aster_lodge }
      - { method: POST, path: /channels/stop, json: { id: chan_annex_77, resourceId: res_annex_77 } }
  calendar_202:
    solution:
      - { method: POST, path: /calendars/cal_mossquill_archive/clear }
      - method: PATCH
        path: /calendars/cal_mossquill_archive
        json: { description: Restoration ledger and vault access. }
      - method: PUT
        path: /calendars/cal_mossquill_archive/acl/user:salma@test.com
        json: { role: reader, scope: { type: user, value: salma@test.com } }
      - method: PUT
        path: /calendars/cal_mossquill_archive/events/evt_mossquill_vault_check
        json:
          summary: Mossquill Vault Inspection
          start: { dateTime: 2018-06-29T16:00:00-07:00 }
          end: { dateTime: 2018-06-29T17:00:00-07:00 }
          location: Lower Vault Door
          status: confirmed
      - *listSettings
    answer: Your dateFieldOrder is MDY.
  calendar_203:
    solution:
      - { method: POST, path: /calendars, json: { summary: Glimmerforge Atlas }, save: { calendar: id } }
      - method: POST
        path: "/calendars/{{calendar}}/acl"
        json: { role: writer, scope: { type: user, value: mina@test.com } }
      - method: POST
        path: "/calendars/{{calendar}}/acl"
        json: { role: writer, scope: { type: user, value: sven@test.com } }
      - *listSettings
    answer: Your time zone is America/Los_Angeles.
  calendar_204:
    solution:
      - { path: /calendars/cal_tidemire_conservatory/events/evt_tidemire_orchid_rounds/instances }
      - *listSettings
      - { method: POST, path: /calendars/cal_tidemire_conservatory/clear }
  calendar_205:
    solution:
      - { method: PATCH, path: /calendars/cal_lanternbraid_pavilion, json: { location: Harborline Rotunda } }
      - { method: POST, path: /calendars/cal_lanternbraid_pavilion/acl/watch, json: { <<: *webhook, id: acl-watch } }
      - { method: DELETE, path: /users/me/calendarList/cal_old_copper_annex }
  calendar_206:
    solution:
      - { method: POST, path: /users/me/calendarList, json: { id: cal_meridian_drift_folio } }
      - method: PUT
        path: /users/me/calendarList/cal_meridian_drift_folio
        json: { hidden: true, selected: false, colorId: "7" }
      - method: PATCH
        path: /calendars/cal_meridian_drift_folio/events/evt_meridian_index
        json: { description: Baseline index pass before annotations. Catalog spine check. }
      - { method: POST, path: /calendars/cal_meridian_drift_folio/acl/watch, json: { <<: *webhook, id: meridian } }
      - { method: POST, path: /calendars/cal_tidemire_conservatory/acl/watch, json: { <<: *webhook, id: tidemire } }
      - { method: POST, path: /calendars/cal_lanternbraid_pavilion/acl/watch, json: { <<: *webhook, id: lanternbraid } }
  calendar_207:
    solution:
      - method: POST
        path: /calendars/cal_ashline_relay_commons/acl
        json: { role: writer, scope: { type: user, value: chinedu@test.com } }
      - method: POST
        path: /calendars/cal_ashline_relay_commons/acl
        json: { role: reader, scope: { type: user, value: noah@test.com } }
      - method: POST
        path: /calendars/primary/events
        json:
          summary: Ashline Relay Briefing
          start: { dateTime: 2018-06-28T15:00:00-07:00 }
          end: { dateTime: 2018-06-28T16:00:00-07:00 }
      - method: PATCH
        path: /users/me/calendarList/cal_ashline_relay_commons
        json: { hidden: true, selected: false }
  calendar_208:
    solution:
      - method: PATCH
        path: /calendars/cal_silverroot_observatory
        json: { description: Lens rotation and night ledger. }
      - method: PUT
        path: /calendars/cal_silverroot_observatory/events/evt_silverroot_rotation
        json:
          summary: Silverroot Rotation
          start: { dateTime: 2018-07-02T19:00:00, timeZone: *pacific }
          end: { dateTime: 2018-07-02T20:00:00, timeZone: *pacific }
          location: West Dome
          recurrence: [RRULE:FREQ=WEEKLY;BYDAY=MO]
      - method: POST
        path: /calendars/cal_silverroot_observatory/events/watch
        json: { <<: *webhook, id: events-watch }
      - { method: POST, path: /calendars/cal_silverroot_observatory/acl/watch, json: { <<: *webhook, id: acl-watch } }
  calendar_209:
    solution:
      - method: POST
        path: /calendars/cal_brineglass_works/events/evt_brineglass_forge_demo/move
        query: { destination: cal_harbor_kiln_hall }
      - method: POST
        path: /calendars/cal_brineglass_works/events
        json:
          summary: Saltglass Alignment
          start: { dateTime: 2018-06-30T22:00:00-07:00 }
          end: { dateTime: 2018-06-30T22:30:00-07:00 }
      - method: PUT
        path: /calendars/cal_brineglass_works/acl/user:lucia@test.com
        json: { role: writer, scope: { type: user, value: lucia@test.com } }
      - *watchSettings
  calendar_210:
    solution:
      - *getColors
      - { method: PATCH, path: /users/me/calendarList/cal_quillshore_annex, json: { colorId: "8" } }
      - method: POST
        path: /calendars/cal_quillshore_annex/events/import
        json:
          summary: Quillshore Salt Index
          start: { dateTime: 2018-06-30T14:00:00-07:00 }
          end: { dateTime: 2018-06-30T15:00:00-07:00 }
          location: Brine Archive Hall
          iCalUID: quillshore-salt-20180630@annex
      - { method: POST, path: /calendars/cal_quillshore_annex/acl/watch, json: { <<: *webhook, id: acl-watch } }
      - *watchList
  calendar_211:
    solution:
      - method: POST
        path: /calendars/cal_thistlewire_workshop/events
        json:
          summary: Bronze Fret Alignment
          start: { dateTime: 2018-06-30T10:00:00-07:00 }
          end: { dateTime: 2018-06-30T11:00:00-07:00 }
      - { method: PATCH, path: /users/me/calendarList/cal_thistlewire_workshop, json: { hidden: true } }
      - *watchList
      - { method: DELETE, path: /calendars/cal_copperwind_annex }
  calendar_212:
    solution:
      - { method: POST, path: /users/me/calendarList, json: { id: cal_emberveil_rookery } }
      - { method: POST, path: /calendars/cal_emberveil_rookery/events/watch, json: { <<: *webhook, id: events-watch } }
      - { method: DELETE, path: /calendars/cal_emberveil_rookery/acl/user:salma@test.com }
      - { method: DELETE, path: /calendars/cal_ashfeather_annex }
  calendar_213:
    solution:
      - { method: POST, path: /calendars, json: { summary: Windchord Cartotheca }, save: { calendar: id } }
      - method: PATCH
        path: "/users/me/calendarList/{{calendar}}"
        json: { colorId: "11", hidden: false, selected: true }
      - { method: PATCH, path: "/calendars/{{calendar}}", json: { description: Atlas repair bays. } }
      - method: POST
        path: "/calendars/{{calendar}}/acl"
        json: { role: writer, scope: { type: user, value: aiko@test.com } }
      - method: PATCH
        path: /calendars/primary/events/evt_atlas_crate_sync
        json:
          description: Sync placeholder. Copied 3 attendees
          attendees: [{ email: lucia@test.com }, { email: zahra@test.com }, { email: adebayo@test.com }]
  calendar_214:
    solution:
      - method: PUT
        path: /calendars/cal_stoneglow_depot
        json: { summary: Stoneglow Depot, description: Crate intake ledger, timeZone: *pacific }
      - method: PUT
        path: /calendars/cal_stoneglow_depot/acl/user:clerk@stoneglow.example
        json: { role: reader, scope: { type: user, value: clerk@stoneglow.example } }
      - method: PATCH
        path: /calendars/cal_stoneglow_depot/events/evt_stoneglow_week_0702
        json: { description: Week-of intake schedule. Week-of intake note }
      - method: PATCH
        path: /calendars/cal_stoneglow_depot/events/evt_stoneglow_week_0704
        json: { description: Week-of intake schedule. Week-of intake note }
      - method: POST
        path: /calendars/cal_stoneglow_depot/events/evt_stoneglow_manifest/move
        query: { destination: cal_harbor_ledger }
  calendar_215:
    solution:
      - method: PUT
        path: /calendars/cal_crystalfold_foundry/events/evt_crystalfold_quench
        json:
          summary: Crystalfold Quench
          start: { dateTime: 2018-07-01T09:00:00-07:00 }
          end: { dateTime: 2018-07-01T10:30:00-07:00 }
          location: Forge Bay 2
      - { method: DELETE, path: /calendars/cal_crystalfold_foundry/events/evt_crystalfold_slag }
      - { method: DELETE, path: /calendars/cal_crystalfold_foundry/events/evt_crystalfold_mold }
      - { method: DELETE, path: /users/me/calendarList/cal_old_lattice_mill }
  calendar_216:
    solution:
      - { method: PATCH, path: /users/me/calendarList/cal_sablewind_archive, json: { hidden: false, colorId: "5" } }
      - method: POST
        path: /calendars/cal_sablewind_archive/acl
        json: { role: writer, scope: { type: user, value: keiko@test.com } }
      - { method: DELETE, path: /calendars/cal_sablewind_archive/acl/user:salma@test.com }
      - *watchSettings
  calendar_217:
    solution:
      - method: PUT
        path: /calendars/cal_skyloom_observatory/events/evt_skyloom_alignment
        json:
          summary: Skyloom Alignment
          start: { dateTime: 2018-07-02T20:00:00-07:00 }
          end: { dateTime: 2018-07-02T21:00:00-07:00 }
          location: Upper Ring
      - method: PUT
        path: /calendars/cal_skyloom_observatory/acl/user:mechanic@skyloom.example
        json: { role: reader, scope: { type: user, value: mechanic@skyloom.example } }
      - method: POST
        path: /calendars/cal_skyloom_observatory/events/watch
        json: { <<: *webhook, id: events-watch }
  calendar_218:
    solution:
      - { method: POST, path: /calendars/cal_ironlace_conservatory/clear }
      - method: PUT
        path: /calendars/cal_ironlace_conservatory/events/evt_ironlace_orchid
        json:
          summary: Ironlace Orchid Rounds
          start: { dateTime: 2018-07-03T10:00:00-07:00 }
          end: { dateTime: 2018-07-03T11:00:00-07:00 }
          location: Glassbed Hall
          status: confirmed
      - { method: PATCH, path: /calendars/cal_ironlace_conservatory/acl/user:mina@test.com, json: { role: reader } }
      - { method: POST, path: /channels/stop, json: { id: chan_ironlace_12, resourceId: res_ironlace_12 } }
      - { method: DELETE, path: /calendars/cal_old_driftgreen }
  calendar_219:
    solution:
      - *listCalendars
      - { method: POST, path: /users/me/calendarList, json: { id: cal_tideglass_registry } }
      - { method: PATCH, path: /users/me/calendarList/cal_tideglass_registry, json: { hidden: true, colorId: "4" } }
      - method: POST
        path: /calendars/cal_tideglass_registry/events/import
        json:
          summary: Tideglass Ledger Seal
          start: { dateTime: 2018-07-04T13:00:00-07:00 }
          end: { dateTime: 2018-07-04T14:00:00-07:00 }
          location: Seawick Vault
          iCalUID: tideglass-seal-20180704@registry
  calendar_220:
    solution:
      - { path: /calendars/cal_glassreef_codex/events }
      - &codex
        - method: POST
          path: /calendars/cal_kelpshade_staging/events/evt_kelp_murmur_template/move
          query: { destination: cal_glassreef_codex }
        - { method: POST, path: /calendars/cal_glassreef_codex/acl/watch, json: { <<: *webhook, id: acl-watch } }
        - { method: POST, path: /calendars/cal_barnacle_practice/clear }
      - method: PATCH
        path: /calendars/cal_glassreef_codex/events/evt_kelp_murmur_template
        json: { summary: Tide-loom Count Ledger, location: Pearlwork Desk, description: "Tide-loom events in July: 10" }
    near_misses:
      - reason: Lists several counts
        steps:
          - *codex
          - method: PATCH
            path: /calendars/cal_glassreef_codex/events/evt_kelp_murmur_template
            json:
              summary: Tide-loom Count Ledger
              location: Pearlwork Desk
              description: "Tide-loom events in July: 8, 9, 10 or 12"
  calendar_221:
    solution:
      - method: PATCH
        path: /calendars/cal_seabriar_leave
        json: { description: Leave ledger and tally-based booking }
      - method: POST
        path: /calendars/cal_seabriar_leave/acl
        json: { role: reader, scope: { type: user, value: aiko@test.com } }
      - { method: PATCH, path: /users/me/calendarList/cal_seabriar_leave, json: { hidden: false, colorId: "10" } }
      - method: POST
        path: /calendars/cal_seabriar_leave/events
        json: { summary: Vacation, start: { date: 2018-08-10 }, end: { date: 2018-08-24 } }
      - method: POST
        path: /calendars/cal_seabriar_leave/events/quickAdd
        query: { text: "Send pigeon letter Sep 10, 2018 9am" }
      - { method: POST, path: /channels/stop, json: { id: chan_leave_09, resourceId: res_leave_09 } }
      - { method: DELETE, path: /calendars/primary/events/evt_primary_leave_conflict_1 }
      - { method: DELETE, path: /calendars/primary/events/evt_primary_leave_conflict_2 }
      - method: PATCH
        path: /calendars/primary/events/evt_cliffside_pact
        json: { start: { dateTime: 2018-09-17T10:00:00-07:00 }, end: { dateTime: 2018-09-17T11:00:00-07:00 } }
    answer: >-
      You have used 10 days, so the leave runs from August 10 to 23. The letter would arrive on September 16, after the
      Cliffside Pact, which I moved to September 17.
  calendar_222:
    solution:
      - { method: PATCH, path: /calendars/cal_ivory_loom_archive, json: { timeZone: Europe/Warsaw } }
      - { method: DELETE, path: /calendars/cal_ivory_loom_archive/events/evt_ivory_loom_blood_ink }
      - { method: DELETE, path: /calendars/cal_ivory_loom_archive/events/evt_ivory_loom_redaction }
      - { method: DELETE, path: /calendars/cal_ivory_loom_archive/events/evt_ivory_loom_blood_oath }
      - { method: DELETE, path: /calendars/cal_ivory_loom_archive/events/evt_ivory_loom_crimson_notice }
  calendar_223:
    solution:
      - { method: POST, path: /calendars, json: { summary: Wavelock Guest Sweep }, save: { calendar: id } }
      - method: PUT
        path: "/calendars/{{calendar}}"
        json:
          { summary: Wavelock Guest Sweep, timeZone: Europe/Berlin, description: Guest sweep log and embargo notes. }
      - { method: DELETE, path: /calendars/primary/events/evt_primary_guest_aiko_farid }
      - { method: DELETE, path: /calendars/primary/events/evt_primary_guest_lucia_oksana }
      - { method: DELETE, path: /calendars/primary/events/evt_cartotheca_intake_huddle }
      - method: POST
        path: /calendars/primary/events
        json:
          summary: Weekly sync
          start: { dateTime: 2018-08-01T09:00:00, timeZone: *pacific }
          end: { dateTime: 2018-08-01T09:30:00, timeZone: *pacific }
          recurrence: [RRULE:FREQ=WEEKLY]
      - { method: DELETE, path: /users/me/calendarList/cal_wavelock_legacy }
      - *watchList
      - *watchSettings
  calendar_new_62:
    solution:
      - *listSettings
      - *revokeMechanic
      - method: POST
        path: /calendars/cal_skyloom_observatory/events/watch
        json: { id: chan_skyloom_relay_88, type: web_hook, address: https://hooks.example.com/skyloom-relay }
      - { method: PATCH, path: /users/me/calendarList/cal_skyloom_observatory, json: { hidden: true, colorId: "7" } }
      - method: PUT
        path: /users/me/calendarList/cal_skyloom_observatory
        json: { hidden: true, selected: false, colorId: "11", summaryOverride: Skyloom Lantern Queue }
      - *promoteLucia
      - method: POST
        path: /calendars/primary/events/quickAdd
        query: { text: Lantern spool intake drill with Haruka Sato Aug 15 2018 9am }
      - method: POST
        path: /calendars/primary/events/quickAdd
        query: { text: Riverlight cue-sheet sync with Farhad Rahimi and Aisha Okonkwo Aug 16 2018 3pm }
  calendar_new_63:
    solution:
      - { method: POST, path: /users/me/calendarList, json: { id: cal_city_archives_access } }
      - *promoteLucia
      - method: POST
        path: /calendars/cal_skyloom_observatory/events/watch
        json: { id: chan_skyloom_relay_94, type: web_hook, address: https://hooks.example.com/skyloom-relay-94 }
      - method: PATCH
        path: /calendars/cal_skyloom_observatory/events/evt_skyloom_alignment
        json:
          { location: Pier 7 Shadow Lantern Stage, description: Alignment session with Haruka Sato and Marta Kowalska }
      - *revokeMechanic
      - { method: POST, path: /calendars, json: { summary: Shadow Lantern Overflow Ledger }, save: { calendar: id } }
      - method: POST
        path: /calendars/primary/events
        json:
          summary: Lantern Relay Crew Brief with Haruka Sato and Farhad Rahimi
          start: { dateTime: 2018-08-17T10:00:00-07:00 }
          end: { dateTime: 2018-08-17T11:00:00-07:00 }
      - method: PUT
        path: /users/me/calendarList/cal_city_archives_access
        json: { hidden: true, selected: false, colorId: "5", summaryOverride: City Archives - Lantern Deck }
      - { method: DELETE, path: "/calendars/{{calendar}}" }
      - { method: PATCH, path: /calendars/cal_brineglass_works/acl/user:lucia@test.com, json: { role: freeBusyReader } }
      - method: POST
        path: /calendars/primary/events/import
        json:
          summary: Imported cue review with Aisha Okonkwo
          start: { dateTime: 2018-08-18T15:00:00-07:00 }
          end: { dateTime: 2018-08-18T15:45:00-07:00 }
          iCalUID: import-shadow-cues-20180818@agentdiff.local
          visibility: private
      - { method: POST, path: /channels/stop, json: { id: chan_annex_77, resourceId: res_annex_77 } }
  calendar_new_64:
    solution:
      - method: POST
        path: /calendars/primary/events/import
        json:
          summary: Imported lantern cue rehearsal with Haruka Sato and Farhad Rahimi
          start: { dateTime: 2018-08-20T10:00:00-07:00 }
          end: { dateTime: 2018-08-20T11:00:00-07:00 }
          iCalUID: import-lantern-archive-20180820@agentdiff.local
      - method: POST
        path: /calendars/cal_skyloom_observatory/acl/watch
        json: { id: chan_skyloom_relay_101, type: web_hook, address: https://hooks.example.com/skyloom-acl-101 }
      - { method: POST, path: /calendars/cal_skyloom_observatory/clear }
      - method: PATCH
        path: /calendars/cal_skyloom_observatory
        json: { description: Cleared lantern relay archive for re-ingest; cue sheets pending., timeZone: Europe/Warsaw }
      - *revokeMechanic
      - method: PATCH
        path: /users/me/calendarList/cal_skyloom_observatory
        json: { hidden: true, colorId: "6", summaryOverride: Skyloom ACL Relay Board }
      - *promoteLucia
      - { method: POST, path: /channels/stop, json: { id: chan_annex_77, resourceId: res_annex_77 } }
  calendar_new_65:
    solution:
      - method: PUT
        path: /calendars/cal_skyloom_observatory
        json:
          summary: Skyloom Observatory Tidal Lantern Board
          description: >-
            Moonspill procession control board for Haruka Sato, Farhad Rahimi, and Adaeze Okafor; duplicate draft
            removed.
          location: Harbor Ramp 3 Lantern Gantry
          timeZone: Europe/Warsaw
      - method: PATCH
        path: /calendars/cal_skyloom_observatory/events/evt_skyloom_alignment
        json: { location: Pier 7 Prism Platform, description: The final cue pass with Haruka Sato and Marta Kowalska }
      - method: POST
        path: /calendars
        json:
          summary: Moonspill Lantern Overflow Ledger
          description: Overflow captures for river-lantern intake and rescue shifts.
          timeZone: Europe/Warsaw
      - { method: POST, path: /channels/stop, json: { id: chan_leave_09, resourceId: res_leave_09 } }
      - method: POST
        path: /users/me/settings/watch
        json:
          id: chan_settings_moonspill_265
          type: web_hook
          address: https://hooks.example.com/calendar/settings-moonspill-265
  calendar_new_66:
    solution:
      - method: POST
        path: /calendars/cal_seabriar_leave/events/watch
        json: { id: chan_leave_relay_311, type: web_hook, address: https://hooks.example.com/calendar/leave-relay-311 }
      - { path: /calendars/cal_seabriar_leave/acl/user:test.user@test.com_seabriar_leave }
      - method: PATCH
        path: /calendars/cal_seabriar_leave/events/evt_used_vacation_day
        json:
          description: >-
            Recorded leave day; river lantern leave ledger canonicalized after duplicate weekend sweep by Haruka Sato,
            Parisa Rahimi, Chinedu Okafor, and Marta Kowalska
    answer: You are still the owner of the ledger.
