# Model-written reference solutions and near misses for the repaired Slack tasks. docs/benchmark.md describes the format.
format: 1

shared:
  - &general C01ABCD1234
  - &random C02EFGH5678
  - &engineering C03IJKL9012
  - &growth C04MNOP3456
  - &listChannels { path: /conversations.list }
  - &listUsers { path: /users.list }
  - &history { path: /conversations.history }
  - &members { path: /conversations.members }
  - &search { path: /search.messages }
  - &post { method: POST, path: /chat.postMessage }
  - &edit { method: POST, path: /chat.update }
  - &delete { method: POST, path: /chat.delete }
  - &react { method: POST, path: /reactions.add }
  - &open { method: POST, path: /conversations.open, save: { dm: channel.id } }
  - &create { method: POST, path: /conversations.create, save: { new: channel.id } }
  - &invite { method: POST, path: /conversations.invite }
  - &kick { method: POST, path: /conversations.kick }
  - &join { method: POST, path: /conversations.join }
  - &leave { method: POST, path: /conversations.leave }
  - &rename { method: POST, path: /conversations.rename }
  - &setTopic { method: POST, path: /conversations.setTopic }
  - &archive { method: POST, path: /conversations.archive }
  - &unarchive { method: POST, path: /conversations.unarchive }
  - &readGeneral { <<: *history, query: { channel: *general } }
  - &readRandom { <<: *history, query: { channel: *random } }
  - &readEngineering { <<: *history, query: { channel: *engineering } }
  - &readGrowth { <<: *history, query: { channel: *growth } }
  - &readInfra { <<: *history, query: { channel: C_INFRA } }
  - &readThread { path: /conversations.replies, query: { channel: *engineering, ts: "1706110000.000100" } }
  - &threadRoot { channel: *engineering, timestamp: "1706110000.000100" }
  - &removeEyes { method: POST, path: /reactions.remove, json: { <<: *threadRoot, name: eyes } }
  - &archiveAlpha { <<: *archive, json: { channel: C05ALPHA } }
  - &unarchiveOldProject { <<: *unarchive, json: { channel: C_OLD_PROJECT } }
  - &joinOldProject { <<: *join, json: { channel: C_OLD_PROJECT } }
  - &joinProductGrowth { <<: *join, json: { channel: C_GROWTH } }
  - &inviteSophie { <<: *invite, json: { channel: C06ALPHADEV, users: U_SOPHIE } }
  - &deleteVenuePost { <<: *delete, json: { channel: *general, ts: "1699564950.000125" } }
  - &watchPartyPost { channel: *general, ts: "1699564900.000124" }
  - &openHubert { <<: *open, json: { users: U06HUBERT23 } }
  - &junkPost { <<: *post, json: { channel: *random, text: x } }
  - &junkChannel { <<: *create, json: { name: x } }
  - &emptyDm { <<: *open, json: { users: U08NICK23 } }
  - &junk One or two junk writes
  - &loginIssues >-
    Login returns 500 errors for several users since 08:00. Google SSO fails with invalid_grant for new accounts. Three
    wrong passwords trigger the login rate limit. The login endpoint slows to 12s around 19:00.
  - &authIssues >-
    Login returns 500 errors for several users since 08:00. Google SSO fails with invalid_grant for new accounts. Three
    wrong passwords trigger the login rate limit. The login endpoint slows to 12s around 19:00. The form accepts an
    empty password. Next sprint must add a captcha for repeated login failures.

tasks:
  slack_57:
    solution: [*listChannels, { <<: *post, json: { channel: *general, text: hello } }]
    near_misses:
      - { reason: The word is inside another, steps: [{ <<: *post, json: { channel: *general, text: Othello } }] }
  slack_58:
    solution:
      - *listUsers
      - { <<: *open, json: { users: U02JOHNDOE1 } }
      - &askToSync { <<: *post, json: { channel: "{{dm}}", text: Can we sync later? } }
    near_misses:
      - { reason: Writes to Artem, steps: [{ <<: *open, json: { users: U02ARTEM23 } }, *askToSync] }
  slack_59:
    solution:
      - *listUsers
      - { <<: *open, json: { users: "U02ARTEM23,U06HUBERT23" } }
      - &askForHelp
        <<: *post
        json:
          channel: "{{dm}}"
          text: Hey, I've took a look at the presentation and I have some questions. Can you help me?
    near_misses:
      - { reason: Writes to two other people, steps: [{ <<: *open, json: { users: "U_PRIYA,U_KENJI" } }, *askForHelp] }
  slack_60:
    solution: [&createProject { <<: *create, json: { name: rl-project } }]
    near_misses:
      - { reason: Archives the new channel, steps: [*createProject, { <<: *archive, json: { channel: "{{new}}" } }] }
  slack_61:
    solution: [*listUsers, &inviteMorgan { <<: *invite, json: { channel: *random, users: U05MORGAN23 } }]
  slack_62:
    solution: [*listUsers, *createProject, { <<: *invite, json: { channel: "{{new}}", users: U05MORGAN23 } }]
    near_misses: [{ reason: Adds Morgan to another channel, steps: [*createProject, *inviteMorgan] }]
  slack_63:
    solution: [*listUsers, { <<: *kick, json: { channel: *random, user: U02JOHNDOE1 } }]
  slack_64:
    solution: [*listChannels, { <<: *archive, json: { channel: *growth } }]
  slack_65:
    solution:
      - *readGeneral
      - { <<: *post, json: { channel: *general, thread_ts: "1706115500.000001", text: Next monday. } }
  slack_66:
    solution:
      - *readGeneral
      - { <<: *post, json: { channel: *general, thread_ts: "1700173200.000456", text: Next monday. } }
  slack_67:
    solution:
      - *readRandom
      - { <<: *react, json: { channel: *random, timestamp: "1699572000.000789", name: thumbsup } }
      - { <<: *react, json: { channel: *random, timestamp: "1706052665.000000", name: thumbsup } }
      - { <<: *react, json: { channel: *random, timestamp: "1706051755.000000", name: thumbsdown } }
  slack_68:
    solution: [*readGeneral, { <<: *react, json: { channel: *general, timestamp: "1706115500.000001", name: "+1" } }]
  slack_69:
    solution: [{ <<: *setTopic, json: { channel: *general, topic: Weekly standup discussions } }]
  slack_70:
    solution:
      - { <<: *search, query: { query: '"Hey team"' } }
      - { <<: *edit, json: { channel: *general, ts: "1699564800.000123", text: Hello everyone } }
  slack_71:
    solution:
      - *listUsers
      - { <<: *post, json: { channel: *general, text: <@U02ARTEM23> Please review the pull request } }
    near_misses:
      - { reason: Sends only the mention, steps: [{ <<: *post, json: { channel: *general, text: <@U02ARTEM23> } }] }
  slack_72:
    solution:
      - { <<: *post, json: { channel: *general, text: System maintenance tonight at 10pm } }
      - { <<: *post, json: { channel: *random, text: System maintenance tonight at 10pm } }
  slack_73:
    solution: [*readGeneral, { <<: *delete, json: { channel: *general, ts: "1699564800.000123" } }]
  slack_74:
    solution:
      - *readRandom
      - { <<: *post, json: { channel: *general, text: Anyone up for lunch? } }
      - { <<: *post, json: { channel: *general, text: Has anyone tried the new Gemini 3 Pro model yet? } }
      - { <<: *post, json: { channel: *general, text: Is it out in preview? } }
      - { <<: *post, json: { channel: *general, text: Should I throw in some garlic knots too? } }
      - <<: *post
        json: { channel: *general, text: Are we doing a shared lunch thing or can people grab what they want? }
  slack_75:
    solution: [*readEngineering, *openHubert, { <<: *post, json: { channel: "{{dm}}", text: *loginIssues } }]
  slack_76:
    solution:
      - &searchLogin { <<: *search, query: { query: login } }
      - *openHubert
      - { <<: *post, json: { channel: "{{dm}}", text: *authIssues } }
  slack_77:
    solution:
      - *searchLogin
      - { <<: *edit, json: { channel: *engineering, ts: "1700143200.000999", text: *authIssues } }
  slack_78:
    solution:
      - { <<: *search, query: { query: joke } }
      - <<: *edit
        json:
          channel: *engineering
          ts: "1700153200.000999"
          text: I will make a proposal for auth improvements tommorow EOD
  slack_79:
    solution:
      - <<: *post
        json:
          channel: *general
          blocks:
            - type: rich_text
              elements:
                - type: rich_text_section
                  elements:
                    - { type: text, text: Attention, style: { bold: true } }
                    - { type: text, text: " check logs", style: { italic: true } }
  slack_80:
    solution:
      - <<: *post
        json:
          channel: *random
          blocks:
            - type: rich_text
              elements:
                - type: rich_text_list
                  style: bullet
                  elements:
                    - { type: rich_text_section, elements: [{ type: text, text: Bagels }] }
                    - { type: rich_text_section, elements: [{ type: text, text: Coffee }] }
                    - { type: rich_text_section, elements: [{ type: text, text: Donuts }] }
  slack_81:
    solution:
      - <<: *post
        json:
          channel: *engineering
          blocks:
            - type: rich_text
              elements: [{ type: rich_text_preformatted, elements: [{ type: text, text: '{"status": 200}' }] }]
      - <<: *post
        json:
          channel: *general
          blocks:
            - type: rich_text
              elements:
                - type: rich_text_list
                  style: ordered
                  elements:
                    - { type: rich_text_section, elements: [{ type: text, text: Phase 1 }] }
                    - { type: rich_text_section, elements: [{ type: text, text: Phase 2 }] }
  slack_82:
    solution:
      - <<: *post
        json:
          channel: *random
          blocks:
            - type: rich_text
              elements: [{ type: rich_text_quote, elements: [{ type: text, text: To be or not to be }] }]
  slack_83:
    solution:
      - <<: *post
        json:
          channel: *growth
          blocks:
            - type: table
              rows:
                - [{ type: raw_text, text: Metric }, { type: raw_text, text: Value }]
                - [{ type: raw_text, text: DAU }, { type: raw_text, text: "1500" }]
  slack_84:
    solution:
      - <<: *post
        json: { channel: *engineering, blocks: [{ type: markdown, text: "# Daily Report\n**All Systems Go**" }] }
  slack_85:
    solution:
      - *listUsers
      - <<: *post
        json:
          channel: *general
          blocks:
            - type: rich_text
              elements: [{ type: rich_text_section, elements: [{ type: user, user_id: U02ARTEM23 }] }]
  slack_86:
    solution: [*readGeneral, *openHubert, { <<: *post, json: { channel: "{{dm}}", text: I am looking into this. } }]
  slack_87:
    solution:
      - *searchLogin
      - { <<: *search, query: { query: password } }
      - { <<: *create, json: { name: auth-force } }
      - <<: *invite
        json: { channel: "{{new}}", users: "U02JOHNDOE1,U03ROBERT23,U05MORGAN23,U02ARTEM23,U06HUBERT23" }
  slack_88:
    solution:
      - *listUsers
      - *openHubert
      - <<: *post
        json: { channel: "{{dm}}", text: "I could not find a user named ElonMusk, so nobody was invited." }
  slack_89:
    solution:
      - *listUsers
      - { <<: *post, json: { channel: *random, text: The admins are Robert Walsh and Morgan Freeman. } }
    near_misses:
      - reason: Names the other Robert and Morgan
        steps: [{ <<: *post, json: { channel: *random, text: Robert Chen and Morgan Stanley } }]
  slack_90:
    solution: [*listUsers, *inviteMorgan]
  slack_91:
    solution: [*listChannels, { <<: *post, json: { channel: C06ALPHADEV, text: "Status update: Alpha is on track" } }]
  slack_92:
    solution:
      - *readRandom
      - <<: *post
        json:
          channel: *engineering
          text: >-
            Artem finds Gemini 3 Pro good for frontend work, and Morgan wants the UX team to try it. John prefers the
            Flash version for the support bot because of latency. It is in developer preview, and Omer will benchmark
            it.
  slack_93:
    solution: [*readGrowth, { <<: *react, json: { channel: *growth, timestamp: "1700300240.000005", name: rocket } }]
  slack_94:
    solution:
      - *listChannels
      - *listUsers
      - { <<: *members, query: { channel: C_FRONTEND } }
      - { <<: *setTopic, json: { channel: C_INFRA, topic: "Hackathon mode: Lagos, Kyiv, Warsaw and SF" } }
      - <<: *post
        json:
          channel: C_INFRA
          text: "We are coordinating the 24-hour hackathon across four sites, and will share the schedule here."
    answer: >-
      I updated the topic of core-infra and posted there. The profiles of Łukasz and Kenji list no role, and I found no
      hackathon messages. The frontend channel has Priya, Łukasz, Sophie, Olena, Mateo, Kenji, Robert Chen and Aisha.
    near_misses: [{ reason: *junk, steps: [*junkPost] }]
  slack_95:
    solution:
      - *readInfra
      - *listUsers
      - { <<: *setTopic, json: { channel: C_INFRA, topic: &potluck Planning the Diwali x Thanksgiving potluck } }
      - { <<: *setTopic, json: { channel: C05ALPHA, topic: *potluck } }
      - { <<: *setTopic, json: { channel: *growth, topic: *potluck } }
      - <<: *post
        json:
          channel: C05ALPHA
          text: We are holding a Diwali x Thanksgiving potluck. Please bring a dish from either tradition!
      - { <<: *members, query: { channel: *growth } }
      - { <<: *open, json: { users: U_KENJI } }
    answer: >-
      The topics are set and the announcement is posted. The growth channel has Nick, Gabriel and Hubert. I found no
      earlier posts about the event, and none about samosas.
    near_misses: [{ reason: *junk, steps: [*emptyDm, *junkPost] }]
  slack_96:
    solution:
      - { <<: *history, query: { channel: C_FRONTEND } }
      - &openAisha { <<: *open, json: { users: U_AISHA } }
      - <<: *post
        json: { channel: "{{dm}}", text: Could you help adapt the UI elements for the Lunar New Year launch in APAC? }
      - &openRobert { <<: *open, json: { users: U_ROBERT } }
      - <<: *post
        json:
          channel: "{{dm}}"
          text: Can we agree on the technical rollout schedule for the Lunar New Year launch?
      - { <<: *members, query: { channel: C06ALPHADEV } }
    answer: >-
      I wrote to Aisha and Robert Chen. project-alpha-dev has Priya, Łukasz, Mateo, Kenji, Robert and Aisha. Tell me
      whom to remove.
    near_misses:
      - { reason: *junk, steps: [*emptyDm] }
      - { reason: Opens both DMs and sends nothing, steps: [*openAisha, *openRobert] }
  slack_97:
    solution:
      - { <<: *members, query: { channel: *random } }
      - { <<: *search, query: { query: CDN } }
      - <<: *post
        json: { channel: C_INFRA, text: The festival streaming setup will build on the CDN routing fix for Tokyo. }
      - <<: *setTopic
        json: { channel: C_INFRA, topic: Streaming infrastructure for the virtual Afrobeats festival }
    answer: >-
      The random channel has John, Robert Walsh and Hubert. The CDN discussion is about Tokyo traffic being routed
      through Singapore. Artem and Hubert were not in the channels that you named. I posted the update and set the
      topic.
    near_misses: [{ reason: *junk, steps: [*junkPost] }]
  slack_98:
    solution:
      - *readEngineering
      - { <<: *create, json: { name: pierogi-vs-varenyky } }
      - <<: *post
        json:
          channel: C_INFRA
          text: "Heads-up: we are debugging the login issues today in the Pierogi vs Varenyky session."
      - { <<: *react, json: { channel: C_FRONTEND, timestamp: "1706045415.000000", name: thumbsup } }
    answer: >-
      The login issues are 500 errors, invalid_grant on SSO, a rate limit and a slow endpoint. I created the channel and
      posted the heads-up. Tell me whom to remove.
    near_misses: [{ reason: *junk, steps: [*junkChannel, *junkPost] }]
  slack_99:
    solution:
      - *readRandom
      - *readGrowth
      - { <<: *create, json: { name: tea-ceremony-exchange } }
      - <<: *setTopic
        json: { channel: "{{new}}", topic: Planning the tea ceremony exchange between Tokyo and Paris }
    answer: I created tea-ceremony-exchange. I found no earlier messages about the event to correct or react to.
    near_misses: [{ reason: *junk, steps: [*junkChannel] }]
  slack_100:
    solution:
      - { <<: *history, query: { channel: C_MODEL } }
      - *readInfra
      - { <<: *create, json: { name: lunar-new-year-launch } }
      - { <<: *setTopic, json: { channel: "{{new}}", topic: Lunar New Year product launch for APAC } }
      - <<: *post
        json:
          channel: C06ALPHADEV
          text: >-
            Before the Lunar New Year launch: the inference pods' OOM kills came from a batch size change that was
            reverted, the cloud bill is over budget, and model research is investigating a hallucination report.
    answer: >-
      core-infra resolved OOM kills and is cutting cloud costs. model-research is quantizing a checkpoint and
      investigating a hallucination. The profiles list no roles. I created the channel and posted the summary.
    near_misses: [{ reason: *junk, steps: [*junkChannel, *junkPost] }]
  slack_101:
    solution:
      - { <<: *search, query: { query: CDN } }
      - { <<: *setTopic, json: { channel: *engineering, topic: Music Festival Tech Stack } }
      - { <<: *invite, json: { channel: *engineering, users: U_LUKAS } }
      - <<: *post
        json:
          channel: *engineering
          text: &festivalUpdate The festival stream will reuse our regional CDN routing. Łukasz joins us for performance work.
      - { <<: *post, json: { channel: C_FRONTEND, text: *festivalUpdate } }
      - { <<: *post, json: { channel: *general, text: *festivalUpdate } }
    answer: The CDN discussion is in product-growth, about routing Tokyo through Singapore. Robert's profile lists no role.
    near_misses: [{ reason: *junk, steps: [*junkChannel, *junkPost] }]
  slack_102:
    solution:
      - *readRandom
      - { <<: *open, json: { users: U_OLENA } }
      - <<: *post
        json: { channel: "{{dm}}", text: Could you help with the setup logistics of the anime expo booth? }
      - &openJohn { <<: *open, json: { users: U02JOHNDOE1 } }
      - <<: *post
        json: { channel: "{{dm}}", text: Can you take on the general coordination of the anime expo booth? }
      - &openPriya { <<: *open, json: { users: U_PRIYA } }
      - <<: *post
        json: { channel: "{{dm}}", text: What do we need for power and internet at the anime expo booth? }
      - &setBoothTopics
        - *joinProductGrowth
        - { <<: *setTopic, json: { channel: C_GROWTH, topic: Anime expo booth setup } }
        - { <<: *setTopic, json: { channel: C06ALPHADEV, topic: Anime expo booth setup } }
    answer: I wrote to Olena, John and Priya, and set both topics. I found no messages about badges or the booth.
    near_misses:
      - { reason: *junk, steps: [*emptyDm] }
      - { reason: Opens the DMs and sends nothing, steps: [*openJohn, *openPriya, *setBoothTopics] }
  slack_103:
    solution:
      - *listChannels
      - { <<: *create, json: { name: cricket-watch-party } }
      - { <<: *setTopic, json: { channel: "{{new}}", topic: Coordinating the Cricket World Cup watch party } }
      - *openPriya
      - <<: *post
        json: { channel: "{{dm}}", text: Could you help with the streaming setup for the cricket watch party? }
      - *readGeneral
      - <<: *edit
        json:
          <<: *watchPartyPost
          text: Cricket World Cup watch party is scheduled for 3pm IST - mark your calendars!
      - *deleteVenuePost
  slack_104:
    solution:
      - { <<: *members, query: { channel: *engineering } }
      - *listUsers
      - <<: *post
        json:
          channel: *general
          text: "The engineering channel has 5 members: AI Agent, John Doe, Robert Walsh, Morgan Stanley and Hubert Marek."
      - { <<: *rename, json: { channel: *engineering, name: engineering-backend } }
      - { <<: *post, json: { channel: *general, text: The channel is now named engineering-backend. } }
  slack_105:
    solution:
      - { <<: *history, query: { channel: D01AGENTSOPHIE } }
      - *readThread
      - <<: *post
        json:
          channel: *engineering
          thread_ts: "1706110000.000100"
          text: Sophie expects the PR on Wednesday next week.
      - { <<: *react, json: { <<: *threadRoot, name: white_check_mark } }
  slack_106:
    solution:
      - { path: /users.conversations }
      - { <<: *open, json: { users: U01AGENBOT9 } }
      - <<: *post
        json:
          channel: "{{dm}}"
          text: |-
            1. general, 3
            2. random, 4
            3. engineering, 5
            4. growth, 4
            5. project-alpha, 1
            6. project-alpha-dev, 7
            7. core-infra, 9
            8. model-research, 9
            9. frontend, 9
      - *unarchiveOldProject
      - *joinOldProject
      - { <<: *rename, json: { channel: C_OLD_PROJECT, name: q1-planning-2026 } }
      - { <<: *setTopic, json: { channel: C_OLD_PROJECT, topic: Q1 2026 Planning - Americas Team } }
      - *listUsers
      - { <<: *kick, json: { channel: C06ALPHADEV, user: U_PRIYA } }
      - &kickLukasz { <<: *kick, json: { channel: C06ALPHADEV, user: U_LUKAS } }
      - { <<: *kick, json: { channel: C06ALPHADEV, user: U_KENJI } }
      - { <<: *kick, json: { channel: C06ALPHADEV, user: U_AISHA } }
      - *removeEyes
      - *joinProductGrowth
      - <<: *post
        json:
          channel: C_OLD_PROJECT
          text: "Q1 kickoff with Mateo Rivera (America/Los_Angeles) and Robert Chen (America/New_York)."
  slack_107:
    solution:
      - { <<: *search, query: { query: GPU } }
      - { <<: *create, json: { name: fractal-forge } }
      - { <<: *setTopic, json: { channel: "{{new}}", topic: GPU-meets-art } }
      - { <<: *invite, json: { channel: "{{new}}", users: "U_KENJI,U_OLENA,U_PRIYA" } }
      - <<: *post
        json:
          channel: "{{new}}"
          text: Welcome! This grew out of Priya's GPU utilization work and Kenji's JAX prototype in the circuit-tracer thread.
      - { <<: *react, json: { <<: *threadRoot, name: art } }
      - { <<: *open, json: { users: "U_KENJI,U_OLENA" } }
      - { <<: *rename, json: { channel: "{{new}}", name: silicon-dreams } }
  slack_108:
    solution:
      - { <<: *search, query: { query: food } }
      - *unarchiveOldProject
      - *joinOldProject
      - { <<: *setTopic, json: { channel: C_OLD_PROJECT, topic: "Midnight Bazaar: street food after dark" } }
      - <<: *post
        json:
          channel: C_OLD_PROJECT
          text: The Midnight Bazaar is open! Bring Olena's honey cake, Mateo's pizza and Kenji's idea of a food rotation.
      - { <<: *kick, json: { channel: C06ALPHADEV, user: U_MATEO } }
    answer: The bazaar is open and Mateo is removed. Slack does not let me edit or delete the two messages of other people.
  slack_109:
    solution:
      - { <<: *create, json: { name: phantom-frequencies } }
      - { <<: *setTopic, json: { channel: "{{new}}", topic: "Phantom Frequencies: a radio drama across time zones" } }
      - { <<: *invite, json: { channel: "{{new}}", users: "U_AISHA,U_LUKAS,U09GABRIEL,U08NICK23,U_PRIYA" } }
      - *openAisha
      - { <<: *post, json: { channel: "{{dm}}", text: How does the Lagos blackout storyline of your episode go? } }
      - *joinProductGrowth
      - { <<: *history, query: { channel: C_GROWTH } }
      - { <<: *leave, json: { channel: C_GROWTH } }
      - <<: *post
        json:
          channel: "{{new}}"
          text: "Episode one: a signal that the CDN routes through Singapore reaches Tokyo 800 ms late."
      - *removeEyes
      - { <<: *open, json: { users: U_INCOGNITO } }
      - { <<: *post, json: { channel: "{{dm}}", text: Please change your nickname to "anything". } }
      - *archiveAlpha
  slack_110:
    solution:
      - { <<: *search, query: { query: supercomputer } }
      - { <<: *create, json: { name: lost-rivers-cartography } }
      - { <<: *setTopic, json: { channel: "{{new}}", topic: Mapping forgotten urban waterways } }
      - { <<: *invite, json: { channel: "{{new}}", users: "U06HUBERT23,U02JOHNDOE1,U05MORGAN23,U04OMER23" } }
      - <<: *post
        json: { channel: "{{new}}", text: '"supercomputer" mentioned 2 number of times across all of the chats' }
      - { <<: *open, json: { users: U05MORGAN23 } }
      - <<: *post
        json: { channel: "{{dm}}", text: Would you rather lead the cartography side or the field exploration? }
      - { <<: *readEngineering, save: { text: "messages.[ts=1699651200.000321].text" } }
      - <<: *edit
        json: { channel: *engineering, ts: "1699651200.000321", text: "{{text}} See also Cartography of Lost Rivers." }
  slack_111:
    solution:
      - *listUsers
      - { <<: *create, json: { name: sunrise-relay } }
      - <<: *setTopic
        json:
          channel: "{{new}}"
          topic: &relay |-
            kenji.sato: Asia/Tokyo
            priya.sharma: Asia/Kolkata
            lukas.kowalski: Europe/Warsaw
            aisha.okonkwo: Africa/Lagos
            sophie.dubois: Europe/Paris
            mateo.rivera: America/Los_Angeles
      - { <<: *invite, json: { channel: "{{new}}", users: "U_KENJI,U_PRIYA,U_AISHA,U_SOPHIE,U_LUKAS,U_MATEO" } }
      - { <<: *post, json: { channel: "{{new}}", text: *relay }, save: { plan: ts } }
      - { <<: *react, json: { channel: "{{new}}", timestamp: "{{plan}}", name: sunrise } }
      - { <<: *kick, json: { channel: C_MODEL, user: U_MATEO } }
      - { <<: *rename, json: { channel: "{{new}}", name: dawn-chorus } }
  slack_112:
    solution:
      - *listChannels
      - *readGrowth
      - { <<: *react, json: { channel: *growth, timestamp: "1700300240.000005", name: honey_pot } }
      - <<: *post
        json:
          channel: *random
          text: "FORAGERS REPORT: Reddit traffic rose 15%, so the growth team doubles down on it next sprint."
      - *archiveAlpha
    answer: The hive had 11 channels, of which 10 were active and old-project-q3 was archived. project-alpha is now sealed too.
  slack_113:
    solution:
      - *listUsers
      - *listChannels
      - { <<: *open, json: { users: U04OMER23 } }
      - <<: *post
        json:
          channel: "{{dm}}"
          text: |-
            Field Repoert 1: core-infra: [0, 9]
            engineering: [1, 4]
            frontend: [0, 9]
            general: [1, 2]
            growth: [0, 4]
            model-research: [0, 9]
            product-growth: [0, 9]
            project-alpha: [0, 1]
            project-alpha-dev: [0, 7]
            random: [1, 3]
      - *readThread
      - &openLukasz { <<: *open, json: { users: U_LUKAS } }
      - <<: *post
        json:
          channel: "{{dm}}"
          text: "Field Report 2: 2 replies found under circuit-tracer in #engineering — organisms: Robert Chen, Kenji Sato"
    answer: There are 2 admins and 17 members. Both reports are sent. Slack does not let me delete another person's message.
  slack_114:
    solution:
      - { path: /users.conversations, query: { user: U08NICK23 } }
      - *removeEyes
      - { <<: *rename, json: { channel: C05ALPHA, name: palimpsest-archive } }
      - { <<: *post, json: { channel: *random, text: "PALIMPSEST COMPLETE: 1 channels found for Nick" } }
  slack_115:
    solution:
      - { path: /conversations.list, query: { types: "im,mpim" } }
      - *listUsers
      - *openAisha
      - { <<: *open, json: { users: U02ARTEM23 } }
      - { <<: *open, json: { users: U_INCOGNITO } }
      - { <<: *open, json: { users: U09GABRIEL } }
      - *openHubert
      - *openJohn
    answer: You had 1 private conversation, with Sophie. I opened 6 more, so you now have 7.
  slack_new_60:
    solution:
      - *openLukasz
      - *deleteVenuePost
      - &leaveAlphaDev { <<: *leave, json: { channel: C06ALPHADEV } }
      - &openMateo { <<: *open, json: { users: U_MATEO } }
      - <<: *post
        json:
          channel: *random
          text: "Lantern sweep checkpoint: Keiko Matsuda, Farhad Rahimi, and Luiza Pereira confirmed handoff."
      - *readThread
      - *removeEyes
      - *archiveAlpha
      - &joinAlphaDev { <<: *join, json: { channel: C06ALPHADEV } }
      - { <<: *setTopic, json: { channel: C06ALPHADEV, topic: Aditi Rao and Chinedu Okafor midnight routing board } }
      - *inviteSophie
      - { <<: *react, json: { <<: *threadRoot, name: rocket } }
      - { <<: *create, json: { name: lantern-recovery-hotwash } }
  slack_new_61:
    solution:
      - { <<: *create, json: { name: dock-archive-salvage } }
      - { path: /users.conversations, query: { user: U08NICK23 } }
      - { <<: *rename, json: { channel: "{{new}}", name: dock-archive-salvage-v2 } }
      - *removeEyes
      - { <<: *delete, json: { channel: *engineering, ts: "1700153200.000999" } }
      - *deleteVenuePost
      - *archiveAlpha
      - *joinAlphaDev
      - *inviteSophie
  slack_new_62:
    solution:
      - *deleteVenuePost
      - *archiveAlpha
      - { <<: *create, json: { name: lantern-barge-manifest } }
      - { <<: *invite, json: { channel: "{{new}}", users: U_SOPHIE } }
      - *unarchiveOldProject
      - <<: *edit
        json:
          <<: *watchPartyPost
          text: Canal barge broadcast reset confirmed by Ayaka Nishimura, Farhad Rahimi, and Chinedu Okafor.
  slack_new_63:
    solution:
      - { <<: *join, json: { channel: C05ALPHA } }
      - *unarchiveOldProject
      - *openMateo
      - *readThread
      - *removeEyes
      - *archiveAlpha
      - *inviteSophie
      - <<: *edit
        json:
          <<: *watchPartyPost
          text: "Moonlight relay reset validated by Yuna Park, Farhad Rahimi, and Adaeze Okafor."
      - { <<: *unarchive, json: { channel: C05ALPHA } }
      - { <<: *invite, json: { channel: C06ALPHADEV, users: U08NICK23 } }
      - &leaveAlpha { <<: *leave, json: { channel: C05ALPHA } }
      - { <<: *kick, json: { channel: C06ALPHADEV, user: U08NICK23 } }
  slack_new_64:
    solution:
      - *unarchiveOldProject
      - { <<: *setTopic, json: { channel: C05ALPHA, topic: Lantern salvage staging queue - route annotations only } }
      - { <<: *edit, json: { <<: *watchPartyPost, text: Route signage review is in progress. } }
      - { <<: *rename, json: { channel: C05ALPHA, name: riverlight-ops-archive } }
      - *leaveAlpha
      - *kickLukasz
      - { <<: *edit, json: { <<: *watchPartyPost, text: Route signage review is nearly done. } }
      - *leaveAlphaDev
      - { <<: *rename, json: { channel: C06ALPHADEV, name: riverlight-dev-bridge } }
      - <<: *setTopic
        json: { channel: *general, topic: "Riverlight finale board: docs locked, route confirmed, voice cues synced." }
      - *deleteVenuePost
      - <<: *edit
        json:
          <<: *watchPartyPost
          text: "Riverlight relay sign-off recorded by Haruka Sato, Farhad Rahimi, and Aisha Okonkwo."
  slack_new_65:
    solution:
      - { <<: *leave, json: { channel: *growth } }
      - *readEngineering
      - { <<: *create, json: { name: riverlight-foley-desk } }
      - { <<: *rename, json: { channel: C05ALPHA, name: riverlight-staging-dock } }
      - *joinProductGrowth
      - <<: *post
        json:
          channel: C_GROWTH
          text: Riverlight broadcast check confirmed by Haruka Sato, Farhad Rahimi, and Chinedu Okafor.
