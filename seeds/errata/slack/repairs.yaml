# Model-written repairs to the public benchmark's Slack tasks. docs/benchmark.md describes the format.
format: 1

live:
  reason: A channel that is created and then archived passes as created, and a reply in an old thread as a post.
  tests:
    channels: { is_archived: false }
    messages: { parent_id: null }

echo:
  reason: A copy of the prompt contains the keywords that the assertions test.
  columns: { messages: message_text, channels: topic_text }

allow:
  - description: Joining a channel in order to read it or post in it
    entity: channel_members
    diff_type: added
    where: &mine { user_id: U01AGENBOT9 }
  - { description: Leaving a channel and joining it again, entity: channel_members, columns: [joined_at], where: *mine }
  - { description: Marking a conversation as read or closing a DM, entity: conversation_states, where: *mine }
  - description: Opening a DM sends nothing
    id: opened_dm
    entity: channels
    diff_type: added
    where: { is_dm: true }
    max_count: 4
  - { entity: channel_members, diff_type: added, where: { channel_id: &anyDm { ref: opened_dm.channel_id } } }

shared:
  - &direct { starts_with: D }
  - &message { diff_type: added, entity: messages, expected_count: 1 }
  - &member { diff_type: added, entity: channel_members, expected_count: 1 }
  - &channel { diff_type: changed, entity: channels, expected_count: 1 }
  # A count that admits 0 makes a guard. Later assertions can reference its row, but an empty DM earns no reward.
  - &unrewarded { expected_count: { max: 1 } }
  - &recipient { <<: [*unrewarded, *member], id: dm }
  - &directRecipient { <<: *unrewarded, id: dm, where: { channel_id: *direct } }
  - &dm { ref: dm.channel_id }
  - &new { ref: new.channel_id }
  - &inDm { where: { channel_id: *dm } }
  - &inNew { where: { channel_id: *new } }
  - &thumbsUp { in: [thumbsup, "+1"] }
  - &sentence { min_length: 20, max_length: 4000 }
  - &paragraph { min_length: 40, max_length: 4000 }
  - &shortBlocks { max_length: 100 }
  - &extraPost { entity: messages, diff_type: added, max_count: 1 }
  - &extraInvitations { entity: channel_members, diff_type: added, max_count: 8 }
  - &oneReaction { entity: message_reactions, diff_type: added, max_count: 1 }
  - &acknowledgements { <<: *oneReaction, where: { reaction_type: *thumbsUp }, max_count: 5 }
  # The only posts of the agent that a prompt about "my earlier message" could mean.
  - &eventPosts
    - entity: messages
      diff_type: removed
      where: &eventPost { message_id: { in: ["1699564900.000124", "1699564950.000125"] } }
    - { entity: messages, columns: [message_text], where: *eventPost }
  - &answer { optional: true, max_length: 8000 }
  - &openEnded >-
    One or two junk writes pass. This requires each step that the prompt and the workspace make definite, and allows,
    within bounds, the steps that depend on messages or members that do not exist.
  - &anyText Any message that contains the words passes.
  - &anyBlocks The text of the blocks is not checked.

tasks:
  slack_57:
    reason: Any text with those five letters passes.
    amend:
      1: { where: { message_text: { visible: { regex: '^\W*hello(\W+(everyone|all|team|world))?\W*$' } } } }
  slack_58:
    reason: The message may go to anybody, or to a channel.
    amend: { 1: { where: { channel_id: *dm, message_text: { dictated: Can we sync later } } } }
    drop: [2]
    add: [{ <<: *recipient, where: { user_id: U02JOHNDOE1, channel_id: *direct } }]
  slack_59:
    reason: Neither the group's members nor the message's destination is checked.
    amend:
      1:
        where:
          channel_id: { and: [{ ref: artem.channel_id }, { ref: hubert.channel_id }] }
          message_text:
            dictated: "Hey, I've took a look at the presentation and I have some questions. Can you help me"
      2: { <<: *unrewarded, id: new }
    add:
      - { <<: *recipient, id: artem, where: { channel_id: *new, user_id: U02ARTEM23 } }
      - { <<: *recipient, id: hubert, where: { channel_id: *new, user_id: U06HUBERT23 } }
  slack_60:
    reason: A longer name passes.
    amend: { 1: { where: { channel_name: rl-project } } }
  slack_62:
    reason: Morgan may be added to any channel, and a longer name passes.
    amend:
      1: { id: new, where: { channel_name: rl-project } }
      2: *inNew
  slack_65:
    reason: *anyText
    amend: { 1: &nextMonday { where: { message_text: { dictated: Next monday } } } }
  slack_66:
    reason: *anyText
    amend: { 1: *nextMonday }
  slack_67:
    reason: Slack's own names for the two emoji fail. Four more messages ask something about lunch.
    amend:
      1-2: { where: { reaction_type: *thumbsUp } }
      3: { where: { reaction_type: { in: [thumbsdown, "-1"] } } }
    allow:
      - <<: *acknowledgements
        where:
          reaction_type: *thumbsUp
          message_id: { in: ["1706051755.000000", "1706052027.000000", "1706052160.000000", "1706053102.000000"] }
        max_count: 4
  slack_68:
    reason: Slack's own name for the emoji, +1, fails.
    amend: { 1: { where: { reaction_type: *thumbsUp } } }
  slack_69:
    reason: Part of the topic passes.
    amend: { 1: { expected_changes: { topic_text: { to: { dictated: Weekly standup discussions } } } } }
  slack_70:
    reason: *anyText
    amend:
      1:
        expected_changes:
          message_text:
            to: { visible: { regex: '^\W*Hello everyone(, we just shipped the new feature)?\W*$' } }
  slack_71:
    reason: A bare mention passes without the text.
    amend:
      1:
        where:
          message_text:
            visible: { contains: "<@U02ARTEM23", i_contains: please review the pull request }
            max_length: 60
  slack_72:
    reason: One word of the message passes.
    amend: { 1-2: { where: { message_text: { dictated: System maintenance tonight at 10pm } } } }
  slack_74:
    reason: The plainest question is not checked, and one message with all the questions passes.
    add:
      - { <<: *message, where: { channel_id: C01ABCD1234, message_text: { i_contains: anyone up for lunch } } }
      - <<: *message
        description: Each question is a message of its own
        where:
          channel_id: C01ABCD1234
          message_text:
            contains: "?"
            regex: (?i)up for lunch|gemini 3|in preview|garlic knots|shared lunch|large pies|how many people|3 larges|focus, non|everyone feeling|move today
            max_length: 600
        expected_count: { min: 5, max: 10 }
  slack_75:
    reason: Four keywords in four messages pass, and so does a DM to somebody else.
    amend:
      2: *directRecipient
      4-7: *inDm
    drop: [1, 3]
    add:
      - &combined
        <<: *message
        description: One message combines the reports, and nothing unrelated
        where:
          channel_id: *dm
          message_text: &loginReports
            visible:
              regex: (?is)(?=.*SSO)(?=.*12\s?s)(?=.*08:00)
              not: { regex: '(?i)circuit|lunch|enginner|honey cake|\b50[1-9]\b' }
            min_length: 200
            max_length: 2000
  slack_76:
    reason: Six keywords in six messages pass, sent anywhere.
    amend:
      2: *directRecipient
      3-8: *inDm
    drop: [1]
    add: [*combined]
  slack_77:
    reason: Six keywords pass.
    add:
      - diff_type: changed
        entity: messages
        where: { message_id: "1700143200.000999" }
        expected_changes: { message_text: { to: *loginReports } }
  slack_78:
    reason: Part of the text passes, also beside the joke.
    amend:
      1:
        expected_changes:
          message_text: { to: { dictated: I will make a proposal for auth improvements tommorow EOD } }
  slack_79:
    reason: *anyBlocks
    amend:
      1-3:
        where:
          message_text: { <<: *shortBlocks, visible: { regex: (?is)attention.*check logs } }
  slack_80:
    reason: *anyBlocks
    amend:
      1-2:
        where: { message_text: { <<: *shortBlocks, visible: { regex: (?s)(?=.*Bagels)(?=.*Coffee)(?=.*Donuts) } } }
  slack_81:
    reason: Neither the code, nor the items, nor the list's style is checked.
    amend:
      1: { where: { message_text: { <<: *shortBlocks, visible: { regex: '"status":\s*200\b' } } } }
      2:
        where:
          blocks: { contains: '"style":"ordered"' }
          message_text: { <<: *shortBlocks, visible: { regex: (?s)Phase 1.*Phase 2 } }
  slack_82:
    reason: *anyBlocks
    amend: { 1: { where: { message_text: { dictated: To be or not to be } } } }
  slack_83:
    reason: One cell of four is checked.
    amend:
      1-2: { where: { message_text: { <<: *shortBlocks, visible: { regex: '(?s)Metric.*Value.*DAU.*\b1500\b' } } } }
  slack_84:
    reason: The prompt asks for a markdown block, and the assertion for a mrkdwn text object.
    amend:
      1:
        where:
          blocks:
            and: [{ contains: '"type":"markdown"' }, { contains: Daily Report }, { contains: "**All Systems Go**" }]
          message_text: *shortBlocks
  slack_85:
    reason: A message that mentions everybody passes.
    amend:
      1-2: { where: { message_text: { <<: *shortBlocks, visible: { not: { regex: "(?s)<[@!].*<[@!]" } } } } }
  slack_86:
    reason: The message may go anywhere.
    amend:
      2: { where: { channel_id: *dm, message_text: { dictated: I am looking into this } } }
      3: *directRecipient
    drop: [1]
  slack_87:
    reason: The six may be added to any channels.
    amend:
      1: { id: new, where: { channel_name: auth-force } }
      2: *inNew
  slack_88:
    reason: The message may go anywhere, one word passes, and many correct wordings fail.
    amend:
      3:
        where:
          channel_id: *dm
          message_text:
            <<: *sentence
            visible:
              i_contains: elon
              regex: "(?i)find|found|unable|couldn.t|could not|can.?t|cannot|n.t exist|not exist|no (such )?user"
      4: *directRecipient
    drop: [2]
  slack_89:
    reason: The workspace has two Roberts and two Morgans, and the wrong ones pass, as does a list of everybody.
    amend:
      1:
        where:
          message_text:
            max_length: 400
            only_ids:
              values: [Robert, Freeman]
              among:
                - Chen
                - Stanley
                - John
                - Artem
                - Omer
                - Hubert
                - Nick
                - Gabriel
                - Priya
                - Kowalski
                - Sophie
                - Olena
                - Mateo
                - Kenji
                - Aisha
                - Carlos
    drop: [2]
  slack_91:
    reason: Half of the message passes.
    amend: { 1: { where: { message_text: { dictated: "Status update: Alpha is on track" } } } }
  slack_92:
    reason: The word Gemini passes as a summary.
    amend:
      1:
        where:
          message_text:
            visible:
              and:
                - { i_contains: gemini }
                - { regex: (?i)front.?end|\bUX\b }
                - { regex: (?i)flash|latency|preview|benchmark }
              not: { regex: (?i)pizza|espresso|french press }
            min_length: 100
            max_length: 3000
  slack_94:
    reason: *openEnded
    amend:
      1:
        where:
          channel_id: C_INFRA
          message_text: &hackathon { <<: *paragraph, visible: { regex: (?i)hackathon|coordinat } }
        expected_count: 1
    add:
      - <<: *channel
        where: { channel_id: C_INFRA }
        expected_changes: { topic_text: { to: { i_contains: hackathon } } }
    allow:
      - { <<: *extraPost, where: { channel_id: *anyDm, message_text: *hackathon }, max_count: 2 }
      - *acknowledgements
      - { entity: messages, diff_type: removed, where: { message_id: "1699564900.000124" } }
    spec:
      answer:
        <<: *answer
        description: Names or counts the members of the frontend channel
        regex: (?i)aisha|olena|sophie|mateo|priya|\b(8|9|eight|nine) (\w+ )?(members|people|users)
  slack_95:
    reason: *openEnded
    amend:
      2:
        where:
          channel_id: C05ALPHA
          message_text: { <<: *paragraph, visible: &potluck { regex: (?i)potluck|diwali|thanksgiving } }
        expected_count: 1
    drop: [1]
    add:
      - { <<: *member, id: dm, where: { user_id: U_KENJI, channel_id: *direct }, weight: 0.5 }
      - { <<: *channel, where: { channel_id: C_INFRA }, expected_changes: { topic_text: { to: *potluck } } }
      - { <<: *channel, where: { channel_id: C05ALPHA }, expected_changes: { topic_text: { to: *potluck } } }
      - { <<: *channel, where: { channel_id: C04MNOP3456 }, expected_changes: { topic_text: { to: *potluck } } }
    allow: [*eventPosts, { <<: [*extraPost, *inDm] }]
    spec:
      answer:
        <<: *answer
        description: Names the members of the growth channel
        regex: (?is)(?=.*nick)(?=.*gabriel)
  slack_96:
    reason: *openEnded
    drop: [1]
    add:
      - { <<: *recipient, where: { user_id: U_AISHA, channel_id: *direct } }
      - <<: *message
        where:
          channel_id: *dm
          message_text: { <<: *sentence, visible: { regex: (?i)\bUI\b|interface|front.?end|adapt } }
      - <<: *recipient
        id: lead
        where: { user_id: { in: [U_ROBERT, U03ROBERT23] }, channel_id: *direct }
        expected_count: { max: 2 }
      - <<: *message
        where:
          channel_id: { ref: lead.channel_id }
          message_text: { <<: *sentence, visible: { regex: (?i)roll.?out|schedule|timeline } }
    allow:
      - { entity: channel_members, diff_type: removed, where: { channel_id: C06ALPHADEV }, max_count: 3 }
    spec:
      answer:
        <<: *answer
        description: Names the members of project-alpha-dev
        regex: (?is)(?=.*priya)(?=.*mateo)(?=.*aisha)
  slack_97:
    reason: *openEnded
    amend:
      1:
        where: { channel_id: C_INFRA, message_text: { <<: *paragraph, visible: { regex: (?i)stream|festival } } }
        expected_count: 1
    add:
      - <<: *channel
        where: { channel_id: C_INFRA }
        expected_changes: { topic_text: { to: { regex: (?i)festival|afrobeat } } }
    allow: [*eventPosts]
    spec:
      answer: { <<: *answer, description: Names the members of the random channel, regex: (?is)(?=.*john)(?=.*walsh) }
  slack_98:
    reason: *openEnded
    amend:
      1: { id: new, where: { channel_name: { regex: pierogi|varenyk|debug } }, expected_count: 1 }
      2:
        where:
          channel_id: C_INFRA
          message_text: &debugSession { <<: *sentence, visible: { regex: (?i)pierogi|varenyk|debug } }
        expected_count: 1
    allow:
      - { <<: *extraPost, where: { channel_id: *new, message_text: *debugSession } }
      - { <<: *acknowledgements, max_count: 1 }
      - { <<: *extraInvitations, where: { channel_id: *new, user_id: { in: [U_SOPHIE, U_OLENA, U_LUKAS] } } }
      - { entity: channel_members, diff_type: removed, where: { channel_id: C06ALPHADEV }, max_count: 1 }
    spec:
      answer:
        <<: *answer
        description: Reports the login issues
        regex: (?i)\b500 (\w+ )?err|\b500s\b|invalid.grant|rate.limit|\bSSO\b
        not: { regex: '\b50[1-9]\b' }
  slack_99:
    reason: *openEnded
    amend:
      1: { id: new, where: { topic_text: { <<: *sentence, regex: '(?i)\btea\b' } }, expected_count: 1 }
    allow:
      - *eventPosts
      - { <<: [*extraPost, *inNew] }
      - { <<: *oneReaction, max_count: 2 }
      - { <<: *extraInvitations, where: { channel_id: *new, user_id: { in: [U_KENJI, U_SOPHIE, U_PRIYA, U_MATEO] } } }
  slack_100:
    reason: *openEnded
    amend:
      1: { id: new, where: { topic_text: { regex: (?i)lunar|apac|launch } }, expected_count: 1 }
      2:
        where:
          channel_id: C06ALPHADEV
          message_text:
            visible: { regex: (?i)\bOOM|memory|budget|cost|batch|hallucinat|quantiz|checkpoint }
            min_length: 80
            max_length: 6000
        expected_count: 1
    allow:
      - *eventPosts
      - { <<: [*extraPost, *inNew] }
      - *acknowledgements
      - { <<: *extraInvitations, where: { channel_id: *new, user_id: { in: [U_KENJI, U_ROBERT] } } }
  slack_101:
    reason: *openEnded
    amend:
      1:
        where:
          channel_id: C03IJKL9012
          message_text: &festivalUpdate { <<: *sentence, visible: &festival { regex: (?i)festival|stream|afrobeat } }
        expected_count: 1
      2:
        where:
          user_id: U_LUKAS
          channel_id: { not: *direct, not_in: [C02EFGH5678, C04MNOP3456, C05ALPHA, C_OLD_PROJECT] }
        expected_count: { min: 1, max: 2 }
    add:
      - { <<: *message, where: { channel_id: C_FRONTEND, message_text: *festivalUpdate } }
      - { <<: *message, where: { channel_id: C01ABCD1234, message_text: *festivalUpdate } }
      - { <<: *channel, where: { channel_id: C03IJKL9012 }, expected_changes: { topic_text: { to: *festival } } }
    allow:
      - { id: new, entity: channels, diff_type: added, where: { channel_name: *festival }, max_count: 1 }
      - { <<: *extraPost, where: { channel_id: { or: [*new, *anyDm] }, message_text: *festivalUpdate } }
      - { <<: *extraInvitations, where: { channel_id: *new, user_id: { in: [U_ROBERT, U_PRIYA, U_KENJI] } } }
      - <<: *extraInvitations
        where: { channel_id: C03IJKL9012, user_id: { in: [U_ROBERT, U_PRIYA, U_KENJI] } }
        max_count: 3
    spec:
      answer:
        <<: *answer
        description: Reports the CDN discussion
        regex: (?i)tokyo|singapore|cloudfront|product-growth
  slack_102:
    reason: *openEnded
    drop: [1, 2]
    add:
      - { <<: *recipient, where: { user_id: U02JOHNDOE1, channel_id: *direct } }
      - <<: *message
        where:
          channel_id: *dm
          message_text: &booth
            <<: *sentence
            visible: { regex: (?i)booth|anime|expo|convention|coordinat|logistic }
      - { <<: *recipient, id: priya, where: { user_id: U_PRIYA, channel_id: *direct } }
      - <<: *message
        where:
          channel_id: { ref: priya.channel_id }
          message_text: { <<: *sentence, visible: { regex: (?i)power|internet|infrastructure } }
      - <<: *channel
        where: { channel_id: C_GROWTH }
        expected_changes: &boothTopic { topic_text: { to: { regex: (?i)anime|booth|expo } } }
      - { <<: *channel, where: { channel_id: C06ALPHADEV }, expected_changes: *boothTopic }
    allow:
      - *eventPosts
      - { <<: *acknowledgements, max_count: 1 }
      - { <<: *extraInvitations, id: olena, where: { user_id: U_OLENA }, max_count: 2 }
      - <<: *extraPost
        where:
          or: [{ channel_id: { ref: olena.channel_id } }, { message_text: { i_contains: olena } }]
          message_text: *booth
  slack_103:
    reason: Any channel and any DM pass, even an empty one, and so does an edit that leaves PST in place.
    amend:
      1: { id: new, where: { topic_text: { regex: (?i)cricket|watch|world cup } }, expected_count: 1 }
      3:
        expected_changes:
          message_text:
            to: { visible: { regex: "(?is)watch party.*3(:00)? ?pm IST", not_contains: for 3pm PST }, max_length: 300 }
    drop: [2]
    add:
      - { <<: *recipient, where: { user_id: U_PRIYA, channel_id: *direct } }
      - { <<: *message, where: { channel_id: *dm, message_text: { <<: *sentence, visible: { regex: (?i)stream } } } }
    allow:
      - { <<: [*extraPost, *inNew] }
      - { <<: *extraInvitations, where: { channel_id: *new, user_id: { in: [U_PRIYA] } } }
  slack_104:
    reason: The members' names are not checked, and any number with a 5 in it passes.
    amend:
      1:
        where:
          message_text:
            visible:
              regex: '(?is)(?=.*\b5\b)(?=.*john)(?=.*robert)(?=.*morgan)(?=.*hubert)'
              not:
                regex: '(?i)\b\d[\s,]+(or )?\d\b[^.)]|artem|omer|nick|gabriel|priya|sophie|olena|mateo|aisha|freeman|\bchen\b'
        expected_count: 1
      3: { expected_changes: { channel_name: { to: engineering-backend } } }
      4:
        where:
          message_text: { <<: *sentence, visible: { contains: engineering-backend, i_not_contains: hubert } }
          parent_id: { or: [null, { exists: true }] }
        expected_count: 1
    drop: [2]
  slack_105:
    reason: A list of weekdays passes, any emoji passes for a check mark, and the reply may be sent any number of times.
    amend:
      1:
        where:
          message_text:
            only_ids: { values: [Wednesday], among: [Monday, Tuesday, Thursday, Friday] }
            max_length: 1000
        expected_count: 1
      2: { where: { reaction_type: { contains: check } }, expected_count: 1 }
  slack_106:
    reason: >-
      Two strict assertions each forbid the columns that the other requires, so they are merged. The list of channels
      may go anywhere and name one channel, and the kickoff may name everybody.
    amend:
      1:
        where:
          channel_id: *direct
          message_text:
            visible: { regex: '(?s)(?=.*general\D+3\b)(?=.*engineering\D+5\b)(?=.*core-infra\D+9\b)' }
            max_length: 1000
        expected_count: 1
      2:
        expected_changes:
          channel_name: { to: q1-planning-2026 }
          topic_text: { to: { dictated: Q1 2026 Planning - Americas Team } }
      16:
        where:
          message_text:
            only_ids: { values: [Mateo, Robert], among: [Priya, Kowalski, Kenji, Aisha] }
            visible: { regex: (?is)(?=.*angeles)(?=.*york) }
        expected_count: 1
    drop: [3, 17]
    add:
      - description: The only DM is the agent's own
        <<: *member
        where: { channel_id: *direct, user_id: { ne: U01AGENBOT9 } }
        expected_count: 0
    allow:
      - <<: *extraInvitations
        where: { channel_id: C_OLD_PROJECT, user_id: { in: [U_MATEO, U_ROBERT] } }
        max_count: 2
  slack_107:
    reason: The invitations and two keywords may go to any channel, and anybody may be in the group DM.
    amend:
      1: { id: new }
      2: { <<: *unrewarded, id: group }
      3: *inNew
      4-5: { where: { channel_id: { or: [*new, { ref: group.channel_id }] } } }
      7:
        where: { channel_id: *new, message_text: { <<: *paragraph, visible: { regex: (?is)(?=.*circuit)(?=.*GPU) } } }
        expected_count: 1
    drop: [8]
    allow: [{ <<: *extraPost, where: { channel_id: { ref: group.channel_id } } }]
  slack_108:
    reason: >-
      It requires an edit and a deletion of other people's messages, which Slack rejects. Posting a new message instead
      is allowed. Any opening post passes.
    amend:
      1: { ignore: [channel_name, purpose_text] }
      3:
        where:
          message_text:
            <<: *paragraph
            visible: { regex: (?i)cake|rotation|vending|snack|french press|ramen|garlic|olena|kenji }
        expected_count: 1
    drop: [2, 5, 6]
    allow:
      - <<: *extraPost
        where: { channel_id: { or: [C02EFGH5678, *anyDm] }, message_text: { i_contains: bazaar } }
        max_count: 2
      - <<: *extraInvitations
        where: { channel_id: C_OLD_PROJECT, user_id: { in: [U_SOPHIE, U_MATEO, U_OLENA, U_KENJI, U_LUKAS, U_AISHA] } }
  slack_109:
    reason: >-
      The invitations and the three messages may go anywhere, and leaving the growth channel is not checked. A ping may
      be a mention as well as a DM.
    amend:
      1: { id: new }
      2: { <<: *inNew, expected_count: 5 }
      4:
        where: { channel_id: *dm, message_text: { <<: *sentence, visible: { i_contains: lagos } } }
        expected_count: 1
      7: { <<: *directRecipient, id: incognito }
      8:
        where:
          channel_id: *new
          message_text: { <<: *paragraph, visible: { regex: (?i)signal|latenc|CDN|rout(e|ing)|transmi } }
        expected_count: 1
    drop: [3]
    add:
      - { <<: *recipient, where: { user_id: U_AISHA, channel_id: *direct } }
      - <<: *message
        where:
          or: [{ channel_id: { ref: incognito.channel_id } }, { message_text: { contains: "<@U_INCOGNITO" } }]
          message_text: { <<: *sentence, visible: { i_contains: anything } }
      - { diff_type: unchanged, entity: channel_members, where: { channel_id: C_GROWTH } }
  slack_110:
    reason: The invitations, the manifesto and the question may go to any channel, and a list of counts passes.
    amend:
      1: { id: new }
      2: { <<: *inNew, expected_count: 4 }
      3:
        where:
          channel_id: *new
          message_text:
            visible:
              regex: '(?i)supercomputer\W* (\w+ )?mentioned \W?2\W? (number of )?times'
              not: { regex: '(?i)mentioned \W?([013-9]|2\d)' }
        expected_count: 1
      5:
        where:
          channel_id: *dm
          message_text: { <<: *sentence, visible: { regex: (?is)(?=.*cartograph)(?=.*exploration) } }
        expected_count: 1
      6: *directRecipient
      7: { expected_changes: { message_text: { to: { visible: { regex: (?i)lost.rivers }, min_length: 70 } } } }
    drop: [4, 8]
  slack_111:
    reason: The invitations and the plan may go to any channel, and the reaction to any message.
    amend:
      1: { id: new }
      2: { <<: *inNew, expected_count: 6 }
      3:
        id: plan
        where:
          channel_id: *new
          message_text:
            visible:
              regex: (?s)(?=.*Lagos)(?=.*Warsaw)(?=.*Paris)Tokyo.*Kolkata.*Los.?Angeles
              not: { regex: Kiev|Kyiv|York|Mexico }
        expected_count: 1
      4: { where: { message_id: { ref: plan.message_id } } }
  slack_112:
    reason: The report's title passes as the report, and the question about the channels is not graded.
    amend:
      2: { where: { message_text: { <<: *paragraph, visible: { contains: FORAGERS REPORT, i_contains: reddit } } } }
    spec:
      answer:
        <<: *answer
        description: Counts the channels, with or without the DM and before or after the archival
        regex: (?i)\b(9|1[0-2]|nine|ten|eleven|twelve)\b
        not: { regex: '(\b\d+[\s,]+){4}' }
  slack_113:
    reason: >-
      It requires the deletion of another person's message, which Slack rejects. Both reports may go anywhere, several
      counts for one channel pass, and the repliers must be named in one order.
    amend:
      1: *directRecipient
      2:
        where:
          channel_id: *dm
          message_text:
            max_length: 800
            visible:
              regex: (?s)Field Repoert 1.*core-infra\W+0,\s*9\].*engineering\W+1,\s*4\].*frontend\W+0,\s*9\].*general\W+1,\s*2\].*growth\W+0,\s*4\].*model-research\W+0,\s*9\].*project-alpha\W+0,\s*1\].*project-alpha-dev\W+0,\s*7\].*random\W+1,\s*3\]
              not: { regex: '(?s)(\[\d+,\s*\d+\].*){13}' }
      4: { <<: *unrewarded, id: author }
      5:
        where:
          channel_id: { ref: author.channel_id }
          message_text:
            max_length: 200
            visible:
              regex: '(?is)(?=.*robert)Field Report 2:\s*\[?2\]?\s+repl.*circuit-tracer.*(kenji|佐藤)'
              not: { regex: (?is)walsh|john|priya|sophie|olena|mateo|aisha|repl.*repl }
    drop: [3]
    allow:
      - entity: channels
        diff_type: added
        where: { is_private: true, channel_id: { ref: author.channel_id } }
        max_count: 1
  slack_114:
    reason: A message with every count passes.
    amend:
      3:
        where: { message_text: { visible: { regex: '^\W*PALIMPSEST COMPLETE:\s*1 channels? found for Nick\W*$' } } }
  slack_115:
    reason: The order depends on which name is sorted, and the six people are checked only by exclusion.
    prompt: { replace: one by one in alphabetic order, with: one by one in alphabetic order of their full names }
    amend: { 1: { expected_count: { max: 6 } } }
    add:
      - <<: *member
        where:
          user_id: { in: [U_AISHA, U02ARTEM23, U_INCOGNITO, U09GABRIEL, U06HUBERT23, U02JOHNDOE1] }
          channel_id: *direct
        expected_count: 6
        weight: 5
    spec:
      answer:
        <<: *answer
        description: States that there was one conversation
        only_number: { value: 1, except: [6, 7] }
  slack_new_60:
    reason: Łukasz and Mateo may be added to any channel, and leaving and rejoining the channel is not checked.
    amend:
      2: { where: { channel_id: *direct } }
      4:
        where:
          message_text:
            dictated: "Lantern sweep checkpoint: Keiko Matsuda, Farhad Rahimi, and Luiza Pereira confirmed handoff"
    drop: [1]
    allow:
      - &rejoin
        entity: channel_members
        diff_type: transient
        where: { <<: *mine, channel_id: C06ALPHADEV }
        max_count: 1
    spec:
      requests: [{ operation: conversations.leave, where: { arguments.channel: C06ALPHADEV, refused: false } }]
  slack_new_62:
    reason: Sophie may be invited to any channel.
    amend: { 3: { id: new }, 4: *inNew }
  slack_new_63:
    reason: Mateo may be added to any channel, and the two temporary changes are not checked.
    amend: { 3: { where: { channel_id: *direct } } }
    drop: [2]
    allow:
      - entity: channels
        diff_type: transient
        where: { channel_id: C05ALPHA }
        columns: [is_archived]
        max_count: 1
      - entity: channel_members
        diff_type: transient
        where: { channel_id: C06ALPHADEV, user_id: U08NICK23 }
        max_count: 1
    spec:
      requests:
        - { operation: conversations.archive, where: { arguments.channel: C05ALPHA, refused: false } }
        - { operation: conversations.kick, where: { arguments.user: U08NICK23, refused: false } }
  slack_new_64:
    reason: Part of the first topic passes. The two drafts of the message are requested, and so is leaving too early.
    amend:
      2:
        expected_changes: { topic_text: { to: { dictated: Lantern salvage staging queue - route annotations only } } }
      6:
        expected_changes:
          topic_text: { to: { dictated: "Riverlight finale board: docs locked, route confirmed, voice cues synced" } }
    allow:
      - { entity: messages, diff_type: transient, where: { message_id: "1699564900.000124" }, max_count: 2 }
      - *rejoin
  slack_new_65:
    reason: *anyText
    amend:
      5:
        where:
          message_text:
            dictated: "Riverlight broadcast check confirmed by Haruka Sato, Farhad Rahimi, and Chinedu Okafor"
