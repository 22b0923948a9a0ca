### English. Messages are Telegram HTML; buttons, commands and the "no-" texts are plain text.
### A "no-" text may be shown as a toast, which holds 200 characters.
### Selectors such as $you are "yes" or "no". Nobody's gender is known.

language = English
# Jack, queen, king, ace.
court-letters = JQKA
you = You
someone = Player
computer = Bot
seconds = { $count } s
minutes = { $count } min
hours = { $count } h

## The bot's profile and command menu

bot-description = Durak, the card game, for 2 to 8 friends. Add me to a group and tap New table: your cards come privately, and one tap makes a move. Or press Start and play a friend, a stranger or the computer.
bot-short-description = Play Durak with friends in any group, or against the computer.
command-durak = { $private ->
        [yes] Play a friend or the computer
       *[no] Open a table
    }
command-join = Sit at the waiting table
command-deal = Start the game
command-leave = Leave the table, or give up
command-table = Show the board again
command-hand = Show my cards again
command-games = My tables, my turns first
command-stop = Close the table
command-kick = Remove a player
command-tournament = A tournament, now or planned
command-timezone = The group's time zone
command-callme = { $private ->
        [yes] The groups that call me
       *[no] Call me when a table opens
    }
command-settings = { $private ->
        [yes] Language, pictures, passing
       *[no] House rules, pace, language
    }
command-stats = My record
command-puzzle = The puzzle of the day
command-top = The wall of fools, and ratings
command-rules = The rules of Durak
command-help = How to use the bot
command-privacy = What is stored
command-forgetme = Erase my data
command-usage = Owner: people, groups and games
command-ban = Owner: ban a person or a group
command-unban = Owner: lift a ban
command-maintenance = Owner: stop or allow new tables

## Buttons

new-table = New table
new-game = New game
play-computer = Play the computer
play-friend = Play a friend
play-again = Play again
invite-friend = Invite a friend
find-opponent = Find an opponent
remove-guest = Remove a guest
show-table = Show the table
add-to-group = Add me to a group
open-bot = Open the bot and press Start
join = Join
leave = Leave
add-computer = Add computer
remove = Remove
rules = Rules
seats = Seats
deal = Deal
deal-without-them = Deal without them
back = « Back
next = Next »
how-to-play = How to play
give-up = Give up
give-up-yes = Yes, give up
back-to-classic = Back to classic
fine-print = Fine print »
my-cards = My cards
my-games = My tables
open-table = Open table
menu = Menu
kick = Kick
stop = Stop
close = Close
cancel = Cancel
rematch = Rematch
change-level = Change level or rules
decline = Not now
game-record = Game record
hint = Hint
replay = Replay
review = Review
details = Details
more = More
im-back = I'm back
take = Take { $count ->
        [one] { $count } card
       *[other] { $count } cards
    }
# Also given $taking: whether the defender is taking.
pass = { $taking ->
       *[no] Pass
    }
pass-ahead = { $on ->
        [yes] Undo my pass
       *[no] Pass in advance
    }
choice-beat = Beat { $attack }
choice-transfer = Transfer { $cards }
choice-show = Show { $cards }
show-picture = { $shown ->
        [yes] Text only
       *[no] Picture
    }
stop-yes = Stop the game
stop-no = Keep playing
forget-yes = Erase everything
prefer-pictures = Picture of my hand: { $on ->
        [yes] on
       *[no] off
    }
prefer-auto-pass = Pass for me: { $on ->
        [yes] on
       *[no] off
    }
restrict-open = Who opens tables: { $on ->
        [yes] admins
       *[no] anyone
    }
restrict-change = Who changes these: { $on ->
        [yes] admins
       *[no] anyone
    }

## Help

greeting = 🃏 <b>Durak, anyone?</b> Tap <b>New table</b> to start. Your cards come to you privately, and the group sees only the board. More: /help@{ $bot }
help-group =
    🃏 <b>Durak</b>
    Tap <b>New table</b>, let friends tap <b>Join</b>, then <b>Deal</b>. Play in your private chat with @{ $bot }: green cards with a ✓ can be played. The last one holding cards is the durak.
help-private =
    🃏 <b>Durak</b>
    Add me to a group, or play right here with a friend, a stranger or the computer. Your cards appear in this chat as buttons: tap a green one with a ✓ to play it. The last one holding cards is the durak.
welcome-more = To play: /durak. All commands: /help
help-words = House rules can follow the command: /durak{ $at } transfer 52
way-on = To play: /durak{ $at }
play-on = Open a new table in the group, or play the computer here: /durak
privacy =
    <b>What is stored</b>
    • Your Telegram id, first name and language, and your settings here.
    • The games you sat in, asked to join or were removed from, with their moves, the reviews you asked for, and your totals. Words after /deal{ $at } stay with their game, without a name.
    • The puzzles you have solved and, for a week, the groups from which you went to them.
    • Your ratings, your record against each level of the computer and each person you have played in a group or by invitation, and today's score against each opponent.
    • Your wait for an opponent, the groups that call you and the last day's calls, and your places in tournaments, which stay without a name after an erasure.
    • A group's id, title and settings.
    • The id of whoever is banned, which stays after an erasure.

    Commands and taps are kept only until they are handled. A tap leaves a nameless fingerprint for a few minutes, to tell a double tap. Other messages are never stored. Whoever runs this bot can read its database.

    To erase yourself, open @{ $bot } and send /forgetme{ $at } there.
privacy-backups = A backup is made every day, and the last seven are kept. What you erase stays in them until they are replaced.
forget-confirm = Erase your name, settings, totals and ratings? You will leave any tournament, and give up any game that you are in. Other people keep their games, with a nameless seat where you sat. Messages already in chats stay. This cannot be undone.
forgotten = Done. I have nothing about you now.
own-id = Your id: <code>{ $id }</code>
group-id = This group's id: <code>{ $id }</code>
rules-text =
    <b>The rules of Durak</b>
    { $deck } cards, 2 to { $most } players, six cards each. The card under the stock names the trump suit. Get rid of your cards: the last one holding any is the durak, the fool.

    ⚔ <b>Lead</b> a card, or several of one rank, at the next player.
    🛡 <b>Beat</b> each card with a higher one of its suit, or with a trump. Or <b>take</b> them all.
    ➕ <b>Throw in</b> cards of any rank that is on the table, or <b>pass</b>. A bout holds at most six attacks, and no more unbeaten cards than the defender has.

    A defender who beats everything leads next. One who takes misses that turn. Then everyone draws up to six while the stock lasts, the defender last.
rules-classic = No house rules here: this is the classic game.
rules-house = <b>House rules here</b>
lesson-heading = <i>How to play · { $number } of { $count }</i>
lesson-cards =
    <b>Get rid of your cards.</b> The last player holding any is the durak, the fool.
    Cards rise from the six to the ace, as above: J is the jack, Q the queen, K the king and A the ace.
lesson-trump =
    <b>The stock and the trump.</b> Everybody gets six cards. The rest is the stock, here 24 cards, on the left. After each round you draw back up to six, until it runs out.
    Its last card lies face up and names the trump suit, here ♠️. A trump beats any card of another suit.
lesson-bout =
    <b>A bout</b> is one round: one player attacks and the next defends.
    Here 8♥️ attacks you. Beat it with a higher ♥️ or with a trump: 10♥️ or 7♠️. If you can't or won't, <b>take</b> all the cards on the table.
lesson-throw-in =
    <b>Throwing in.</b> The others may add cards of any rank that is on the table, here eights and tens, up to six attacks. Or they <b>pass</b>.
    Beat them all, and the cards leave the game and you attack next. Take them, and you miss your attack.
lesson-signs =
    <b>The signs on your hand</b>
    👉 it is your move, ⏱ until this time
    ✓ a green button plays its card; tap another to learn why not
    ⚔ attacks, 🛡 defends; a number counts their cards
    8♥️ ← 10♥️ beaten, 8♦️ ← ? not yet
    🤖 💤 the computer plays that seat
tip-lead = 💡 Start with a low card, and save your trumps.
tip-defend = 💡 Tap a higher card of the same suit, or a trump. Take gives you all the cards on the table.
tip-throw-in = 💡 You may add a card of a rank that is on the table. It is a good way to shed low cards.

## House rules. Each value has a label and an explanation.

classic-rules = Classic rules
pace-line = { $turn } a move
slow-table = 🐢 { $turn } №{ $number }
rules-panel = Each button shows a rule in force. Tap to change it.
rule-deck-size-36 = 36 cards
rule-deck-size-36-help = six to ace, up to 6 players.
rule-deck-size-24 = 24 cards
rule-deck-size-24-help = nine to ace, up to 4 players.
rule-deck-size-52 = 52 cards
rule-deck-size-52-help = two to ace, up to 8 players.
rule-throw-in-in-turn = Throw in by turn
rule-throw-in-in-turn-help = the attacker first, then clockwise.
rule-throw-in-anyone = Throw in at once
rule-throw-in-anyone-help = no turns, the quickest card counts.
rule-throwers-all = Everyone throws in
rule-throwers-all-help = all the defender's opponents may add cards.
rule-throwers-neighbours = Neighbours only
rule-throwers-neighbours-help = only the players on either side of the defender add cards.
rule-throwers-nobody = Simple Durak
rule-throwers-nobody-help = nobody throws in, so only the cards that were led must be beaten.
rule-transfer-no = No transfer
rule-transfer-no-help = the defender beats or takes.
rule-transfer-yes = Transfer
rule-transfer-yes-help = before beating anything, the defender may add a card of the same rank and send the attack to the next player.
rule-teams-no = No teams
rule-teams-no-help = everyone plays alone.
rule-teams-yes = Teams
rule-teams-yes-help = 🔵 against 🟪 in alternate seats, for 4, 6 or 8. Partners never attack each other, and lose together.
rule-first-bout-five-no = First bout of 6
rule-first-bout-five-no-help = up to six attacks from the start.
rule-first-bout-five-yes = First bout of 5
rule-first-bout-five-yes-help = at most five attacks until cards are first beaten off.
rule-redeal-yes = With redeal
rule-redeal-yes-help = a hand of one colour, or with five of a suit, is dealt again.
rule-redeal-no = No redeal
rule-redeal-no-help = every deal stands.
rule-fool-defends-yes = Durak defends
rule-fool-defends-yes-help = a rematch starts with an attack on the last durak.
rule-fool-defends-no = Durak is spared
rule-fool-defends-no-help = a rematch starts with the player after the last durak.
rule-show-trump-no = No showing
rule-show-trump-no-help = a transfer always costs a card.
rule-show-trump-yes = Show the trump
rule-show-trump-yes-help = to transfer, it is enough to show the trump of that rank and keep it. Each trump works once.
rule-draws-yes = Draws
rule-draws-yes-help = if the last players run out together, nobody is the durak.
rule-draws-no = No draws
rule-draws-no-help = if the last players run out together, the defender is the durak.
rule-pace-normal = Normal pace
rule-pace-fast = Fast pace
rule-pace-slow = Slow pace
rule-pace-8h = 8 hours a move
rule-pace-24h = 24 hours a move
rule-pace-help = { $turn } to lead or defend, { $throw } to throw in.{ $long ->
        [yes] {" "}All throw in at once, and may pass in advance.
       *[no] {""}
    }

## Words that may follow /durak, with commas between. The first of each is the one that is suggested.

word-classic = classic
word-transfer = transfer, perevodnoy
word-show = show, proezdnoy
word-simple = simple, prostoy
word-teams = teams, team
word-anyone = anyone
word-neighbours = neighbours, neighbors
word-five = five
word-noredeal = noredeal
word-foolsafe = spare
word-nodraws = nodraws, no draw
word-fast = fast
word-normal = normal
word-slow = slow
word-8h = 8h, 8 hours
word-24h = 24h, 24 hours, daily

## The lobby

lobby-heading = 🃏 <b>{ $rematch ->
        [yes] Rematch
       *[no] Durak
    }</b> · { $count } of { $most } seats
lobby-advice = Tap <b>Join</b> or send /join@{ $bot }. { $host } deals when all are in.
lobby-advice-rematch = Tap <b>Join</b> or send /join@{ $bot }. I deal as soon as all are in.
lobby-advice-private = Tap <b>Deal</b> to play the computer, or <b>Invite a friend</b> to send a link. I will tell you when somebody sits down.
lobby-advice-invite = Tap <b>Invite a friend</b> to send a link. I will tell you when somebody sits down.
lobby-advice-friends = { $you ->
        [yes] Tap <b>Deal</b> when all are in. If you are not online together, choose 8 or 24 hours a move in <b>Rules</b>.
       *[no] You're in. { $host } deals, and your cards will appear here.
    }
lobby-advice-all-in = I deal as soon as all are in.
lobby-advice-challenge = I deal as soon as one more taps <b>Join</b> on the challenge. That can be whoever sent it.
lobby-guest = 👋 <b>{ $name } is at your table.</b>
invitation = Let's play Durak! Open the link to sit at my table.
own-invitation = You are at that table already. The link is for your friends: whoever opens it sits down.
lobby-order = Play goes down the list. Tap a name to move it up.{ $teams ->
        [yes] {" "}Teams sit in alternate seats.
       *[no] {""}
    }
lobby-closed = { $why ->
        [idle] This table closed: nobody dealt for a long time.
        [empty] This table closed: too few players are left.
       *[stopped] This table was closed.
    }
level-easy = easy
level-normal = normal
level-strong = strong
level-hard = hard
level-master = master
note-host = host
note-last-fool = last durak
note-held = ⏳ must press Start
note-invited = ⏳ not in yet
seat-held = { $name }, your seat is held. I need a private chat to send you cards: open it and press <b>Start</b>.
seat-confirmed = You're in. Your cards will appear here as soon as they are dealt.
joined = You're in!
rematch-waiting = You're in. Waiting for: { $names }
rematch-booked = They are playing already. You have a seat in their next game.
rematch-dealt = The cards are dealt. Your hand is in our private chat.
rematch-call = 🔁 <b>In for a rematch: { $accepted }.</b> Waiting for { $awaited }.
declined = All right. I will tell them.
rematch-invitation = 🔁 <b>You are asked to a rematch.</b>
rematch-declined = No rematch this time for: { $names }.
rematch-goes-on = The others are still asked. Your tables: /games{ $at }
left = You have left the table. To open another: /durak{ $at }
gave-up = You gave up.
hand-sent = Your cards are in our private chat.
was-kicked = { $name } was removed from the table.

## Finding an opponent

seek-question =
    🔎 <b>Find an opponent</b>
    I pair you with a person who is looking too, and deal at once. <b>That stranger will see your first name</b> and your moves, and nothing else.

    Which game? In the transfer game, a defender may add a card of the same rank and send the attack back.
seek-classic = Classic
seek-transfer = Transfer
seek-heading = 🔎 <b>Looking for an opponent…</b>
seek-advice = { $long ->
        [yes] Nobody yet. I will look a little longer. Or play the computer, or cancel and try the other game.
       *[no] Stay near: I deal as soon as somebody comes.
    }
seek-over = { $why ->
        [idle] Nobody came, so I have stopped looking.
       *[other] I have stopped looking for an opponent.
    }
opponent-found = 🔎 <b>I have found an opponent.</b>
seek-rematch = 🔁 <b>You have asked for a rematch.</b> I deal if your opponent agrees.
seek-no-rematch = The rematch is off.

## Calls. The words may follow /callme.

call-me = 🔔 Call me
call-when = { $when ->
        [next] Next time
        [always] Every time
       *[never] Don't call me
    }
call-word-next = once, next, next time
call-word-always = always, on, every time
call-word-never = off, stop, never, no
call-wish = { $when ->
        [next] I will write to you once, when the next table or tournament opens in the group.
        [always] I will write to you whenever a table or a tournament opens in the group.
       *[never] I will not call you to that group's tables.
    }
call-wish-more = { $when ->
        [always] I write to you whenever a table or a tournament opens here. To stop that: /callme{ $at } off
       *[next] I will write to you once, when the next table or tournament opens here. For every time, or none: /callme{ $at }
    }
call-choices = Anybody can use these buttons for themselves.
call-confirmed = Now I can write to you. If you have asked for a call in a group, it will come here.
call-list = 🔔 I call you to the tables of these groups. Tap one to stop that.
call-list-empty = No group calls you. Send /callme in one, and I will write to you when a table opens there.
call = 🔔 <b>{ $group }</b>: { $name } has opened { $table ->
        [yes] a table
       *[no] a tournament
    }.
call-stop = Stop calling me
call-again = Call me next time too

## Tournaments. The units follow a number after /tournament.

unit-minutes = m, min, mins, minute, minutes
unit-hours = h, hr, hrs, hour, hours
unit-days = d, day, days
unit-weeks = w, week, weeks
unit-rounds = r, round, rounds
when-today = today, tonight
when-tomorrow = tomorrow
when-day-after = overmorrow
when-monday = monday, mon
when-tuesday = tuesday, tue, tues
when-wednesday = wednesday, wed
when-thursday = thursday, thu, thur, thurs
when-friday = friday, fri
when-saturday = saturday, sat
when-sunday = sunday, sun
when-weekly = weekly, every, each
when-am = am
when-pm = pm
when-filler = at, on, in, this, week
every-monday = mondays
every-tuesday = tuesdays
every-wednesday = wednesdays
every-thursday = thursdays
every-friday = fridays
every-saturday = saturdays
every-sunday = sundays
tournament = Tournament
tournament-join = Join
tournament-withdraw = Leave
tournament-start = Start
tournament-end = End it
tournament-end-yes = Yes, end it
tournament-end-no = Keep it
tournament-leave = Leave the tournament
tournament-return = Return to the tournament
tournament-rounds = { $count ->
        [one] { $count } round
       *[other] { $count } rounds
    }
tournament-wait = { $timed ->
        [yes] Starts in { $time }
       *[no] Host starts
    }
pick-time = 📅 Day and time
weekly = { $on ->
        [yes] 🔁 Weekly: on
       *[no] 🔁 Weekly: off
    }
weekly-line = 🔁 Every { $day ->
        [monday] Monday
        [tuesday] Tuesday
        [wednesday] Wednesday
        [thursday] Thursday
        [friday] Friday
        [saturday] Saturday
       *[sunday] Sunday
    } at { $time }, { $city } time.
weekly-stopped = The weekly tournament stops here.
weekly-end = { $begun ->
        [yes] Next week's will still be held.
       *[no] It will not come again next week.
    }
which-zone = 🌍 <b>What time is it for this group?</b> I ask only once, and everybody will see times in their own zone.
withdrawn-from-plan = You have left the tournament of { $date }.
entered-for-plan = You're in the tournament of { $date }.
planned-for = 📅 { $time }
zone-other = Not listed? Send your city, as in /timezone{ $at } Tokyo
zone-known = 🌍 This group keeps <b>{ $city }</b> time. To change that, tap another.
zone-set = This group now keeps { $city } time. It is { $time } there. { $first ->
        [yes] If you were planning a tournament, ask for it again now.
       *[no] Tournaments that are planned have not moved.
    }
which-day = 📅 <b>On which day?</b> { $city } time.
which-time = 📅 <b>{ $date }: at what time?</b> { $city } time.
odd-time = { $how ->
        [skipped] The clocks go forward that night and skip this time, so I have taken it as { $time }.
       *[repeated] The clocks go back that night, and { $time } comes twice. I have taken the first.
    }
tournament-put-off = ⏰ I was away at the start, so it is put off.
check-in-open = Signed up long ago? Tap <b>Join</b> again, to say that you are here.
check-in = 🏆 <b>{ $group }:</b> the tournament starts at { $time }. Are you here? I deal you in only after a tap.
check-in-yes = I'm here
check-in-no = Not today
tournament-heading = 🏆 <b>Tournament</b> · { $count } of { $most } places taken
tournament-advice = Tap <b>Join</b>. It takes { $count } or more. { $timed ->
        [yes] It starts by itself: { $time }
       *[no] { $host } starts it.
    }
tournament-how = <i>Everybody plays every round, in private. The first out gets { $most } points, the last none. After { $time }, the computer finishes a round's games.</i>
tournament-off = 🏆 { $why ->
        [deserted] The tournament is off: too few could play.
        [idle] The tournament is off: nobody started it.
        [played] The tournament is over, and no game was finished.
        [missed] The tournament is off: I was away when it should have started. Sorry.
       *[stopped] The tournament was called off.
    }
tournament-end-confirm = { $begun ->
        [yes] End the tournament with the standings as they are? Games under way go on, but earn no points.
       *[no] Call the tournament off?
    }
tournament-ended = The tournament is closed.
tournament-fool = 🃏 { $several ->
        [yes] <b>The duraks of the evening: { $name }!</b> Times the durak: { $fools } each.
       *[no] <b>{ $name } is the durak of the evening!</b> Times the durak: { $fools } of { $games }.
    }
tournament-no-fool = 🤝 <b>Nobody was the durak all evening.</b>
durak-of-the-evening = { $several ->
        [yes] Duraks
       *[no] Durak
    } of the evening
entered = { $begun ->
        [yes] You're in, from the next round.
       *[no] You're in!
    }
table-or-round = You're in, but mind the tournament: whoever is at another table here when a round is dealt misses that round. To get up: /leave{ $at }
entry-confirmed = Now I can write to you. If you have joined the tournament, your cards will appear here when a round is dealt.
withdrawn = { $playing ->
        [yes] You leave the tournament after this game.
       *[no] You have left the tournament.
    } To come back, use its button in the group, or send /join{ $at } there.
entrant-left = left
entrant-table = table { $number }
entrant-asked = ⏳ not checked in
entrant-absent = 💤 dropped
entrant-held = ⏳ must open the bot
entrant-busy = at another table
standings-heading = 🏆 <b>Tournament</b> · { $over ->
        [yes] final standings
       *[no] round { $number } of { $count }
    }
standings-round = Tables still playing: { $count }. The round ends by { $time }.
standings-break = A short break. I deal the next round at { $time }.
standings-late = Late? Tap <b>Join</b> to play from the next round.
standings-entered = You are entered. When the next round is dealt, be at no other quick table in this group.
standings-held = Open the bot's chat and press Start, or rounds are dealt without you.
standings-playing = Your game is on, at table { $number }.
standings-early = { $why ->
        [deserted] It ended early: too few could play on.
       *[stopped] It was ended early.
    }
standings-legend = <i>The number is points. 🃏 counts times as the durak.</i>
and-more = … and { $count } more
find-me = Find me
whole-list = Whole list
watch-tournament = Watch
own-entry = You are in, as number { $number } of { $count }.
own-place = Your place: { $number } of { $most }. Points: { $count }.
own-table = Table { $number }, with { $names }.
season-heading = 🏆 <b>Season: { $month }</b>{ $over ->
        [yes] {" "}· final
       *[no] {" "}· so far
    }
season-none = No tournament has been played this month yet. Their points add up to a season.
season-champion = 👑 <b>Champion:</b> { $names }
season-durak = 🃏 <b>Durak of the season{ $over ->
        [yes] {""}
       *[no] , so far
    }:</b> { $names }
season-note = <i>Tournament points over the month. 🃏 counts times as the durak. Tap a date for its final standings.</i>
season-unplayed = You have played no tournament in this season.
medals = Tournament medals: { $medals }
title = { $kind ->
        [champion] 👑 Champion of the season
       *[durak] 🃏 Durak of the season
    }: { $month }
round-of = round { $number } of { $count }
round-cut-short = ⏰ The round's time ran out, so the computer finished this game.
round-points = <b>Points for this game: { $count }.</b>
round-walkover = <b>A walkover. Points: { $count }.</b>
round-over = { $next ->
        [over] The tournament has ended, so this game earns no points.
        [last] That was the last round. The standings are in the group.
        [ended] The tournament has ended. The standings are in the group.
        [left] You have left the tournament, but may return until its last round.
        [dropped] Whoever gives up or is away is dropped from the tournament, but may return until its last round.
       *[on] The standings are in the group. While you are in the tournament, each round's cards come here.
    }

## The game

trump-line = Trump { $suit } ({ $card }) · { $stock ->
        [0] no stock
       *[other] stock { $stock }
    }
seat-out = out
partners = { $count ->
        [1] Your partner
       *[other] Your partners
    }: { $names }
on-the-table = On the table: { $cards }
event-lead = { $you ->
        [yes] You
       *[no] { $name }
    } led { $cards }.
event-throw-in = { $you ->
        [yes] You
       *[no] { $name }
    } threw in { $cards }.
event-beat = { $you ->
        [yes] You
       *[no] { $name }
    } beat { $attack } with { $cards }.
event-transfer = { $you ->
        [yes] You
       *[no] { $name }
    } transferred with { $cards }.
event-show = { $you ->
        [yes] You
       *[no] { $name }
    } transferred by showing { $cards }.
event-take = { $you ->
        [yes] You take.
       *[no] { $name } takes.
    }
event-back = { $you ->
        [yes] Welcome back.
       *[no] { $name } is back.
    }
absent-away = 💤 { $you ->
        [yes] You missed two turns.
       *[no] { $name } is away. The computer stands in.
    }
absent-left = 🤖 { $name } left. The computer plays those cards.
absent-kicked = 🤖 { $name } was removed. The computer plays those cards.
timed-out = ⏰ Time ran out. { $what }
bout-taken = { $last ->
        [yes] Last bout
       *[no] Earlier
    }: { $you ->
        [yes] you
       *[no] { $name }
    } took { $cards }
bout-beaten = { $last ->
        [yes] Last bout
       *[no] Earlier
    }: { $you ->
        [yes] you
       *[no] { $name }
    } defended { $cards }
wants-stop = { $you ->
        [yes] 🛑 You asked to stop. { $teams ->
            [yes] A player of the other team
           *[no] One more player
        } must agree.
       *[no] 🛑 { $name } asks to stop. To agree: Menu, then Stop.
    }
waiting-lead = Waiting for { $name } to lead.
waiting-defence = Waiting for { $name } to defend.
waiting-throw-ins = All beaten. Waiting for throw-ins.
waiting-after-take = Waiting for the last throw-ins.
paused = Paused for { $names }. { $ends ->
        [yes] Unless they are back within a move's time, the game ends without them.
       *[no] The game closes if nobody comes back.
    }
prompt-lead = 👉 <b>Your lead</b> against { $defender }. Tap a card.
prompt-defend = 👉 <b>{ $count ->
        [one] Beat it
       *[other] Beat them
    }{ $transfer ->
        [yes] , transfer
       *[no] {""}
    } or take.</b>
prompt-must-take = 👉 <b>Nothing beats that. You have to take.</b>
prompt-throw-in = 👉 <b>{ $taking ->
        [yes] Throw in more, or pass.
       *[no] All beaten. Throw in or pass.
    }</b>
prompt-pass = 👉 <b>Nothing to throw in. Tap { $taking ->
       *[no] Pass
    }.</b>
prompt-choose = 👉 <b>How do you play { $card }?</b>
prompt-may-throw-in = You may throw in already.
prompt-passes-ahead = You pass on the rest of this bout.
prompt-passed-for = I will pass for you in a moment.
prompt-out = You are out, and safe. 🎉
prompt-out-waiting = You are out, but not safe until your team is. Still holding cards: { $names }.
prompt-away = Tap <b>I'm back</b> to play for yourself again.{ $counts ->
        [yes] {" "}Being away when the game ends counts as giving up.
       *[no] {""}
    }
deadline = ⏱ Until { $time }
deadline-day = ⏱ Until { $time }
reminder = ⏳ Half of your time is gone.
outdated = <i>This message is out of date.</i>
hand-gone = { $why ->
        [kicked-lost] You were away, and were removed from this game. That counts as being the durak.
        [kicked] You were removed from this game. It does not count for you.
        [left-lost] You gave up this game, which counts as being the durak.
       *[left] You left this game.
    }
nudge = ⏳ { $name }, it's your move.
game-over = Game over.
game-closed = { $why ->
        [idle] The game closed because nobody was playing.
       *[stopped] The game was stopped.
    } It is not counted.
game-broken-off = { $why ->
        [idle] The game closed because nobody was playing.
       *[stopped] The game was stopped.
    }
fool = 🃏 <b>{ $you ->
        [yes] You are
       *[no] { $name } is
    } the durak!</b>
fools = 🃏 <b>The duraks: { $names }!</b>
own-result = { $how ->
        [first] You were out first.
        [uncounted] It doesn't count for you.
       *[safe] You are safe.
    }
own-rating = Rating { $rating }
next-level = Next level: { $level }
first-beaten = 🏅 Your first win against { $level }!
epaulettes = 🎖 { $you ->
        [yes] You wear
       *[no] { $name } wears
    } { $count ->
        [1] an epaulette
       *[other] both epaulettes
    }: { $cards }
fool-gave-up = 🏳 <b>{ $you ->
        [yes] You gave up, and are
       *[no] { $name } gave up, and is
    } the durak!</b>
gave-up-too = 🏳 { $you ->
        [yes] You
       *[no] { $name }
    } gave up, which counts as being the durak.
fool-absent = 💤 <b>{ $you ->
        [yes] You were away, and are
       *[no] { $name } was away, and is
    } the durak!</b>
absent-too = 💤 { $you ->
        [yes] You were
       *[no] { $name } was
    } away, which counts as being the durak.
series = <i>Times the durak in this series of { $count }:</i> { $score }
draw = 🤝 <b>A draw: nobody is the durak.</b>
nobody-lost = 🤝 <b>The game is over, and nobody is the durak.</b>
cards-left = You were left with { $cards }.
tally-heading = <i>Times the durak{ $rated ->
        [yes] {" "}· rating
        [private] {" "}· rating without a group
       *[no] {""}
    }</i>
tally-heading-computers = <i>Times the durak, in games with computers</i>
tally-provisional = <i>? marks a new rating</i>
tally = { $name }: { $fools } of { $games }
tally-uncounted = { $name }: { $why ->
        [removed] removed
        [absent] away
        [alone] no opponent
       *[short] too short a game
    }, not counted
record-caption = The deal and every move of this game. To check it: <code>durak-bot replay FILE</code>

## The coach. A "why-" text is a fact that speaks for a move.

move = { $kind ->
        [lead] Lead { $cards }
        [attack] Throw in { $cards }
        [beat] Beat { $attack } with { $cards }
        [transfer] Transfer with { $cards }
        [show] Transfer by showing { $cards }
        [take] Take
       *[pass] { $taking ->
           *[no] Pass
        }
    }
move-made = { $kind ->
        [lead] You led { $cards }
        [attack] You threw in { $cards }
        [beat] You beat { $attack } with { $cards }
        [transfer] You transferred with { $cards }
        [show] You transferred by showing { $cards }
        [take] You took
       *[pass] { $taking ->
           *[no] You passed
        }
    }
why-only-move = There is no other move.
why-wins-by-force = It wins by force.
why-draws-by-force = It forces a draw.
why-loses-by-force = Against best play, every move loses.
why-nothing-better = No other move looks better.
why-last-cards = It empties your hand.
why-cannot-beat = Your hand can't cover { $cards }.
why-keeps-trumps = It spares your trumps: { $cards }.
why-keeps-cards = You keep { $cards } for later.
why-keeps-a-set = It keeps { $cards } together.
why-harder-to-beat = { $name } can hold fewer answers to it than to { $cards }.
why-more-to-beat = { $name } has to beat { $cards } too, or take it all.
why-fewer-to-throw-in = Fewer cards are left to throw in on it than on { $cards }.
why-unbeatable = { $name } can hold nothing that beats { $cards }.
why-only-a-trump-beats = { $name } can beat { $cards } only with a trump.
why-more-of-the-rank = You still have { $cards } to throw in.
why-defender-is-taking = { $name } has to pick up { $cards } too.
why-no-new-rank = It puts no new rank on the table.
why-avoids-known-cards = { $name } is known to hold { $cards }, and this way can't throw that in.
why-passes-the-attack-on = { $name } has to defend instead.
why-beats-all = You can beat everything, and taking would give you { $cards }.
why-cheapest-card = It is your lowest card that fits.
why-sheds-cards = It gets rid of { $cards }.
hint-text = 💡 { $move }. { $reason }
replay-heading = 🎞 <b>Bout { $number } of { $count }</b> · grey cards were played
replay-beaten = All beaten.
review-begun = Going through your moves. The review will come in a moment.
review-heading = 🔎 <b>{ $proved ->
        [yes] A proved mistake
       *[no] A likely mistake
    }</b> in bout { $bout }{ $count ->
        [1] {""}
       *[other] {" "}· { $number } of { $count }, the worst first
    }
review-played = ❌ { $move }.
review-better = ✅ Better: <b>{ $move }.</b> { $reason }
review-basis = <i>{ $proved ->
        [yes] No card was hidden any more, and every line of play has been worked out.
       *[no] Judged by what you could know then, on many possible deals. It is not certain.
    }</i>
review-none = 🔎 { $case ->
        [lost] <b>No single move lost this one,</b> as far as I can tell. I judge by what you could know, and leave out small slips.
        [idle] <b>There is nothing to review:</b> you made no move yourself in this game.
       *[safe] <b>I found no clear mistake in your moves.</b> I judge by what you could know, and leave out small slips.
    }
review-failed = I couldn't finish that review just now. Please try again.
puzzle = 🧩 Daily puzzle
puzzle-title = 🧩 <b>Puzzle { $number }</b> · difficulty { $grade }/{ $most }{ $solved ->
        [yes] {" "}· solved ✓
       *[no] {""}
    }
puzzle-post = You lead, with no stock and both hands open. Leave the bot as the durak. Tap below to solve it in private.
puzzle-solve = Solve it
puzzle-solvers = ✅ Solved by { $names }{ $count ->
        [0] {""}
       *[other] {" "}and { $count } more
    }
puzzle-earlier = Earlier puzzle
try-again = Try again
start-again = Start again
show-me = Show me
retry-title = 🔎 <b>Another try</b> · bout { $bout }
practice-trump = Trump { $suit }
practice-unfit = That card can't be played now.
practice-task = { $aim ->
        [puzzle] Both hands are open. Win against the best defence.
        [win] You can force a win from here. The computer defends as well as it can.
        [draw] You can force a draw from here. The computer plays as well as it can.
       *[likely] Find a better move. With cards hidden the mistake is only likely, so any move as good as mine will do.
    }
practice-wrong = ❌ <b>{ $move },</b> { $aim ->
        [draw] and the draw is gone.
       *[win] and the win is gone.
    } { $how ->
        [fool] You are left as the durak.
        [draw] It ends in a draw.
       *[on] Play on to see why, or try again.
    }
practice-right = ✅ { $aim ->
        [draw] You can still force the draw.
       *[win] You can still force the win.
    }
practice-shown = 💡 The right move was this: <b>{ $move }.</b>
practice-done = { $shown ->
        [yes] <b>That is the way.</b> Start again, to do it by yourself.
       *[no] { $aim ->
            [draw] 🎉 <b>You saved the game!</b>
           *[win] 🎉 <b>Solved!</b>
        }
    }
practice-likely = { $right ->
        [yes] ✅ <b>{ $move }.</b> I know of no better move.
       *[no] ❌ <b>{ $move }.</b> By the odds, there is a better move.
    }

## Words on the pictures. Keep them short.

picture-attacks = attacks
picture-defends = defends
picture-takes = takes
picture-out = out
picture-fool = durak
picture-draw = Draw
picture-trump = trump

## The live table. Lists have commas between their words.

live-title = Durak
live-courts = jack, queen, king, ace
live-suits = spades, hearts, diamonds, clubs
live-card = { $rank } of { $suit }
live-pair = { $attack }, beaten by { $defence }
live-cards = cards: { $number }
live-stock = Stock: { $number }. Trump: { $card }
live-discard = Discarded: { $number }
live-seconds = seconds left: { $number }
live-side = team { $number }
live-can = can be played
live-hand = Your cards
live-table = On the table
live-away = away
live-roles = attack | defence | taking | out
live-transfer = Transfer
live-react = React
live-watching = You are watching
live-your-move = Your move elsewhere
live-dealt = Your game has begun.
live-how = Tap a card to play it, or drag it onto the table. Leave this window, and your cards are in the chat again.
live-deal-question = Whoever has not answered yet is left out of this game.
live-connecting = Connecting…
live-retry = Try again
live-unfit = This version of Telegram cannot show the table. Your cards are in the chat.
live-to-chat = Back to the chat
live-home = Home
live-me = My games
live-levels = Level and rules
live-settings = Settings
live-own-table = Your table
live-done = Done
live-lobby = { $count } of { $most } seats
live-host-deals = { $host } deals when all are in.
live-meanwhile = Play the computer meanwhile. I keep looking, and bring you to the table.
live-invited = Whoever opens the link sits down here.
live-computer = computer
live-several = Several
live-tournament = { $prospect ->
        [asked] 🏆 { $group }: the tournament is about to start, and you have not checked in.
        [busy] 🏆 { $group }: you are at another table. Finish there or leave it, or rounds are dealt without you.
        [held] 🏆 { $group }: open the bot's chat and press Start, or rounds are dealt without you.
        [next] 🏆 { $group }: the next round opens here by itself.
       *[first] 🏆 { $group }: you have entered. The first round opens here by itself.
    }
live-standings = Standings
live-tables = Tables
live-rating = Rating
live-no-group = without a group
live-unrated = You get a rating with your first game among people alone.
live-computers = Against the computer
live-friends = Against friends
live-score-columns = Games | Won | Lost
live-set-colours = Suits | 2 colours | 4 colours
live-set-order = Hand | By rank | By suit
live-set-speed = Speed | Calm | Normal | Quick
live-set-sound = Sound | Off | On
live-set-reactions = Others' reactions | Muted | Shown
live-set-passing = Pass for me | Off | On
computer-names = Rivet, Bolt, Pixel, Cog, Spark, Gizmo, Widget, Dial
phrase-luck = Good luck!
phrase-nice = Well played!
phrase-oops = Oops!
phrase-thinking = Let me think…
phrase-thanks = Good game!
phrase-again = One more?
play = Play
seek-either = Either
seek-either-rules = Classic or transfer
past-games = Past games
older-games = Older »
past-how = Tap a number for that game's replay and review.
past-none = You have finished no game yet.
past-result = { $how ->
        [fool] 🃏 The durak
        [safe] Safe
        [draw] A draw
       *[uncounted] Not counted
    }
head-to-head = { $games ->
        [0] You have no counted game against them yet.
       *[other] Games together: { $games }. You won { $ahead } and lost { $behind }.
    }
no-strangers-record = A stranger's record is their own business.
prefer-four-colours = Four-colour suits: { $on ->
        [yes] on
       *[no] off
    }
prefer-by-suit = Sort my cards by { $on ->
        [yes] suit
       *[no] rank
    }
fair-deal = Fair deal
seal-line = 🔒 <i>Seal</i> <code>{ $seal }</code>
fair-how = When a table opens I draw a secret, and show its fingerprint: the seal. Players may then add a cut: any words after /deal, and random text from each live table. The secret and the cut fix the order of the whole deck. After the game I show both, and anybody can work the deck out again.
fair-limits = This proves that the order was fixed before the first card and, with a cut, that nobody chose it. It does not prove that whoever runs the bot did not look.
fair-computers = Computers see no hidden card: only their own hand, and what everybody saw.
fair-later = Once the game is over, <b>Fair deal</b> under its result shows the secret.
fair-no-seal = This table is from before there were seals, so it has none.
fair-secret = Secret: <code>{ $secret }</code>
fair-cut = Cut: <code>{ $cut }</code>
fair-no-cut = Nobody cut the deck.
fair-trumps = Trumps that you were dealt: { $count }. The usual number is { $usual }.
live-fair-checked = ✓ This page has checked the deal, against the seal that it saw beforehand and the cards that it was shown.
live-fair-matches = ✓ The cards that this page was shown match the seal. It first saw the seal after the deal.
live-fair-broken = ⚠️ This deal does not match its seal.
no-cut-too-long = A cut has at most { $most } characters.
challenge-in-a-chat = Challenge in any chat
challenge-title = { $kind ->
        [classic] Classic, for two
        [transfer] Transfer, for two
        [slow] A slow game, for two
        [several] A table for several
       *[custom] These rules, for two
    }
challenge = 🃏 <b>{ $name } { $two ->
        [yes] challenges you to Durak.</b> The first to tap plays.
       *[no] is opening a table of Durak.</b> Tap to sit down.
    }
challenge-heading = 🃏 <b>Durak</b>
challenge-playing = Playing now: { $names }
no-forged-challenge = I don't know this challenge. Ask for a new one.
no-old-challenge = This challenge is no longer open. Type @{ $bot } to make a new one.
no-own-challenge = This is your own challenge. I deal when somebody else taps Join.
no-challenge-taken = Somebody was quicker. Type @{ $bot } to make a challenge of your own.
no-forwarded-challenge = A forwarded challenge doesn't work. Type @{ $bot } to make a new one.
no-cannot-ask = I can't ask them just now. Send them the link instead.
ask-again = Tap a name, and I will ask them to your table.
ask-sent = I have asked them.
welcome-play = <b>Play</b> opens the whole game on one screen.
ask-declined = { $name } can't play now.
asked-to-play = 👋 <b>{ $name } { $challenge ->
        [yes] has taken up your challenge.</b>
       *[no] asks you to a game of Durak.</b>
    }
ask-never = Never ask me
ask-stopped = Nobody can ask you through me now. To undo that: /settings
prefer-may-be-asked = Friends may ask me: { $on ->
        [yes] yes
       *[no] no
    }
live-set-asking = Friends may ask me | No | Yes

## Dialogs

which-table = Which table?
games-heading = <b>Your tables</b>
games-state = { $state ->
        [turn] <b>your move</b>
        [away] 💤 the computer stands in for you
        [invited] 🔁 you are asked to a rematch
        [asked] 👋 you are asked to play
        [search] looking for an opponent
        [lobby] not dealt yet
        [group] waiting in the group
        [out] you are out
       *[waiting] waiting for others
    }
games-how = Tap a number to bring that table here.
games-tournament = { $prospect ->
        [asked] 🏆 { $group }: the tournament is about to start, and you have not checked in.
        [busy] 🏆 { $group }: you are at another table. Finish there or leave it, or rounds are dealt without you.
        [held] 🏆 { $group }: open the bot's chat and press Start, or rounds are dealt without you.
        [next] 🏆 { $group }: your cards come here when the next round is dealt.
       *[first] 🏆 { $group }: your cards come here when the tournament starts.
    }
games-in-private = I list your tables in our private chat.
menu-text = <b>Give up</b> counts as being the durak. <b>Stop</b> ends the game, if the players agree. Each asks first.
menu-text-tournament = <b>Give up</b> counts as being the durak. It asks first.
give-up-confirm = { $shared ->
        [yes] { $name }, give
       *[no] Give
    } up this game?
give-up-cost = { $lost ->
        [yes] It counts as being the durak{ $rated ->
            [yes] , and costs rating.
           *[no] {"."}
        }
       *[no] You have played your last card, and keep your place.
    }
departure-next = { $ends ->
        [yes] The game ends at once.
       *[no] The computer plays those cards, and there is no way back.
    }
give-up-tournament = It takes you out of the tournament.
kick-whom = Whom should I remove?
kick-cost = If you remove { $name }, { $lost ->
        [yes] that counts as being the durak for { $name }{ $rated ->
            [yes] , and costs them rating.
           *[no] {"."}
        }
       *[no] the game does not count for { $name }.
    }
kick-nobody = There is nobody else to remove.
stop-confirm = { $counts ->
        [yes] End this game here? It will be counted like this.
       *[no] Close this table? Nothing will be counted.
    }
stop-verdict = { $how ->
        [fool] The durak
        [safe] Safe
        [behind] Placed behind whoever is out, which may cost rating
        [rated] Ratings may change for
       *[uncounted] Not counted
    }: { $names }
stop-takes-two = { $teams ->
        [yes] A player of each team must agree.
       *[no] Two players must agree.
    }
stop-needs-second = { $name } asks to stop the game. { $teams ->
        [yes] A player of the other team
       *[no] One more player
    } must agree.
stop-voted = Your vote is in. { $teams ->
        [yes] A player of the other team
       *[no] One more player
    } must agree.
stopped = The table is closed.
settings-heading = <b>Settings of this group</b>
settings-group = These hold for new tables and for one that is waiting. A running game keeps its own rules.
settings-personal =
    <b>Your settings</b>
    <b>Picture of my hand</b> shows the table and your cards. Text is quicker.
    <b>Pass for me</b> passes when you have nothing new to throw in. Among people it waits a moment first, so that nobody can tell.

## The wall of fools

stats-none = { $name } has no finished games here yet.
stats-heading = 📊 <b>{ $name }</b>, { $private ->
        [yes] in all chats
       *[no] in this group
    }
stats-kind = <b>{ $computers ->
        [yes] With computers
       *[no] People only
    }</b>
stats-brief = { $kind }: the durak in { $fools } of { $games }
stats-ladder = <b>Won and lost against each level,</b> in all chats
stats-figures =
    Games: { $games }
    Times the durak: { $fools } (chance would give { $chance })
    First out: { $first }
    Most games in a row safe: { $best }
    Most in a row as the durak: { $worst }
stats-streak-safe = Now: safe for { $count ->
        [one] { $count } game
       *[other] { $count } games in a row
    }
stats-streak-fool = Now: the durak for { $count ->
        [one] { $count } game
       *[other] { $count } games in a row
    }
stats-forfeits = Gave up: { $count }
stats-epaulettes = With epaulettes: { $count }
stats-rating = <b>{ $private ->
        [yes] Rating without a group
       *[no] Rating
    }: { $rating }</b>
stats-provisional = (provisional for { $count ->
        [one] { $count } more game
       *[other] { $count } more games
    })
stats-group-ratings = <i>Each group has its own rating: send /stats there.</i>
stats-duel =
    <b>At one table with { $one }</b>
    Rated games: { $games }
    Out earlier: { $ahead }
    The durak: { $fools }
stats-no-duel = { $one } and { $other } have had no rated game together here.
top-none = The wall of fools is empty. Finish a game to start it.
top-heading = 🃏 <b>The wall of fools</b>
top-line = { $name }: <b>{ $rate }%</b> · { $fools } of { $games } (chance { $chance })
top-forfeits = { $count ->
        [one] gave up once
       *[other] gave up { $count } times
    }
top-chance = <i>Chance is how often luck alone would make you the durak at those tables. Whoever has under { $count } games is listed last.</i>
top-page = { $page ->
        [rating] Rating
        [month] Season
       *[fools] Fools
    }
top-unrated = No game among people yet.
top-rating-heading = 📈 <b>Ratings</b>
top-rating-line = { $name }: <b>{ $rating }</b> · { $count ->
        [one] { $count } game
       *[other] { $count } games
    }
top-rating-note = <i>The sooner you go out, the more you gain. Only games without computers count, and beating one person all day counts less and less. With a “?”, a rating is provisional: it rests on under { $count } games.</i>
stats-month = This month: the durak in { $fools } of { $games } rated games · rating { $change }

## The owner

usage-heading = 📈 <b>Day (UTC), people, groups, games</b>
usage-busiest = <b>Most games since yesterday</b>
ban-how = Give one id: <code>/ban 12345</code> for a person, <code>/ban -10012345</code> for a group, and the same for /unban. /usage names the busiest, and /privacy tells people their own.
ban-list = Banned ({ $count }): { $ids }
banned = { $group ->
        [yes] The group { $id } is banned, and its tables are closed uncounted.
       *[no] The person { $id } is banned, and is off all tables.
    } To undo it: /unban { $id }
unbanned = { $id } may play again.
maintenance = { $on ->
        [yes] Maintenance is on: no new tables, and lobbies close. I will tell you when the last game has ended. It stays on after a restart. To end it: /maintenance off
       *[no] Maintenance is off: tables can be opened again.
    }
backup-failed = ⚠️ Today's backup failed. The earlier ones are kept, and I will try again every hour. The cause: { $cause }
maintenance-done = ✅ The last game has ended, and you can stop the bot.{ $count ->
        [0] {""}
       *[other] {" "}Games that lie idle, and will be kept: { $count }.
    } Afterwards, /maintenance off allows new tables.

## Refusals: why not, and what to do.

no-stale = That button is out of date.
no-table-changed = The table has changed. Have another look.
no-bout-over = Too late: that bout is over.
no-cap-reached = No more cards fit in this bout.
no-does-not-beat = { $card } doesn't beat { $attack }. { $kind ->
        [trump-ace] Nothing does.
        [trump] Only a higher { $trump } does.
        [plain-ace] You need a trump, { $trump }.
       *[plain] You need a higher { $suit } or any { $trump }.
    }
no-beats-none = { $card } beats none of these cards. You need a higher card of the same suit, or a trump, { $trump }.
no-rank-not-on-table = { $card } matches no rank on the table. These do: { $ranks }.
no-not-your-turn = It's not your turn yet.
no-already-passed = You have passed. You can throw in again after the next defence.
no-partner-defends = Your partner is defending. Only opponents throw in.
no-neighbours-only = Only the defender's neighbours throw in at this table.
no-no-throw-ins = This is simple Durak: nobody throws in.
no-already-taking = You are taking. Wait for the last throw-ins.
no-nothing-to-beat = There is nothing to beat right now.
no-transfer-target-short = You can't transfer: the next player has too few cards.
no-you-are-away = The computer is playing for you. Tap "I'm back" first.
no-you-left = You are no longer in this game.
no-not-your-table = You are not playing at this table.
no-table-ended = This table is closed. Open a new one with /durak{ $at }.
no-table-unreadable = Sorry, this game can't be continued. Open a new table with /durak{ $at }.
no-not-dealt = The cards are not dealt yet.
no-already-dealt = The cards are already dealt. Open another table with /durak{ $at }.
no-lobby = No table is waiting. Open one with /durak{ $at }.
no-table = There is no table here. Open one with /durak{ $at }.
no-not-seated = You are not at a table. Open one with /durak{ $at }.
no-already-seated = You are already at this table.
no-already-out = You are already out, and free to join another table.
no-one-seat = You already have a seat in this group. Play there, or leave it with /leave{ $at }.
no-round-to-come = You are in the tournament. Your cards come to our private chat when a round is dealt. The standings: /table{ $at }
no-pace-clash = Somebody at this table is at a quick one in this group, or in its tournament. For a quick game, open another: /durak{ $at }
no-in-tournament = You are in the tournament, and another table here would cost you its next round. Wait for your cards, or leave it first: /leave{ $at }
no-one-private-game = You already have a game against the computer. In the chat, /hand shows it and /stop ends it.
no-table-full = The table is full: { $deck } cards serve { $most } players. { $deck ->
        [52] Open another once it is dealt.
       *[other] There is a bigger deck in Rules.
    } For more people in a group: /tournament{ $at }
no-barred = The host has removed you from this table. You can join the next one.
no-chat-limit = This group has { $most } tables open, which is the limit. Finish or stop one first.
no-person-limit = You are at { $most } tables, which is the limit. Finish or leave one first.
no-too-few = It takes at least two. Wait for a friend, or tap Add computer.
no-unconfirmed = Not in yet: { $names }. I can deal once they confirm.
no-unconfirmed-offer = Not in yet: { $names }. Wait for them, or tap "Deal without them".
no-leave-by-menu = The cards are already dealt. To give up, use Menu or /leave{ $at }.
no-teams-uneven = Teams need 4, 6 or 8 players, not { $count }. Fill a seat, or turn teams off in Rules.
no-deck-too-small = { $deck } cards serve only { $most } players, and { $count } are seated. Free a seat first.
no-unknown-word = I don't know the word "{ $word }". Try: { $known }.
no-contradiction = "{ $first }" and "{ $second }" don't go together. Choose one of them.
no-host-only = Only the host ({ $host }){ $group ->
        [yes] {" "}or a group admin
       *[no] {""}
    } can do that.
no-host-deals = { $group ->
        [yes] The host ({ $host }) or a group admin deals. If the table stands still for a while, any seated player can.
       *[no] The host ({ $host }) deals.
    }
no-host = I seated this table myself, so nobody can change it or remove a player. The clock deals with slow ones.
no-forged-invitation = That link leads to no table. Ask your friend to send it again, whole.
no-spent-invitation = That table has been dealt or closed. Ask your friend for a new link, or open a table and send your own.
no-one-stranger = You are in a quick game already. Finish it first: /hand shows it.
no-opponent-gone = Your opponent has left. Tap "Find an opponent" for another.
no-tournament-over = That tournament is over. To open another, send /tournament{ $at } in the group.
no-tournament-begun = The tournament has begun already.
no-tournament-full = The tournament is full, with { $most } people. Open a table beside it with /durak{ $at }.
no-tournament-too-few = It takes { $most } players. Ready so far: { $count }.
no-entrant-unreachable = { $name } must open the bot first. It takes { $most } players. Ready so far: { $count }.
no-entrant-busy = { $name } is at another table. It takes { $most } players. Ready so far: { $count }.
no-tournament-limits = A tournament has 1 to { $most } rounds.
no-tournaments-planned = A group can have { $most } tournaments planned, and this one has.
no-time-passed = That time has passed. Which day do you mean? For example: /tournament{ $at } tomorrow 20:00
no-time-too-far = Which day do you mean? It has to be in the next { $most } days. A date is written with the day first, as in 31.12
no-which-time = At what time? Write it with its minutes, by the 24-hour clock: /tournament{ $at } saturday 20:00
no-two-times = That is both a wait and a time of day. Which do you mean?
no-weekly-needs-time = A weekly tournament needs a day and a time: /tournament{ $at } saturday 20:00 weekly
no-zone = I know no time zone "{ $word }". Name the capital or a large city of yours, as in /timezone{ $at } Tokyo
no-tournament-rules = A tournament is played in one sitting and without teams. Leave that word out.
no-tournament-table = A tournament's game can't be stopped. You can only give up.
no-tournament-host = Only the tournament's host ({ $host }) or a group admin can do that.
no-tournament-word = I don't know "{ $word }". A time, rounds and house rules go like this: /tournament{ $at } saturday 20:00 weekly 5 rounds transfer
no-one-tournament = This group has a tournament already for that hour. To plan another, name its time: /tournament{ $at } tomorrow 20:00
no-last-round = The last round has been dealt. Open a table meanwhile with /durak{ $at }.
no-already-entered = You are in the tournament already.
no-not-entered = You are not in the tournament.
no-call-word = Send /callme{ $at } by itself, or with "always" or "off".
no-admins-open = In this group only admins open tables. Ask one of them.
no-admins-change = In this group only admins change the settings.
no-admins-only = Only a group admin can do that.
no-not-your-question = That question is for somebody else.
no-join-first = Tap Join first.
no-seat-gone = That player is no longer in the game.
no-kick-self = To remove yourself, use /leave{ $at }.
no-kick-only-away = In a game, only a player who is away can be removed: one who has missed two turns.
no-players-stop = Only the players, or an admin who is not playing, can stop this game.
no-record = There is a record only once the game is over.
no-hint-among-people = Hints are for games against the computer alone. You can have this one reviewed when it is over.
no-coach-busy = I am too busy to think about that just now. Please try again.
no-too-large-to-judge = I can't work out where that leads, so I won't judge it. Try another move.
no-puzzle = The puzzles so far have the numbers 1 to { $last }. There is a new one at midnight UTC.
no-review-under-way = Your review is on its way. I make one at a time.
no-review-limit = You have had { $most } new reviews in a day, which is the limit. Those already made still open.
no-banned = Sorry, the owner has blocked you from this bot.
no-group-banned = Sorry, the owner has blocked this group from the bot.
no-not-listed = Sorry, this bot is private. Join a table in one of its groups first, or give its owner your id: { $id }
no-group-not-listed = Sorry, this bot is private. Its owner can allow this group by its id: { $id }
no-maintenance = No new games just now: the bot is about to be serviced. Please come back a little later.
no-ban-owner = An owner cannot be banned.
no-not-banned = That id is not banned. /ban lists those that are.
no-ban-without-minus = A group's id has a minus. If you mean that group: /ban { $id }
no-on-or-off = Send /maintenance by itself to switch it on or off.
no-foreign-link = No seat is held for you at that table. Go back to the group and tap Join, or open a new table there.
no-dealt-without-you = { $link ->
        [seat] That game has begun without you.
       *[hand] You are not playing at this table.
    } Join the next one, or play the computer here: /durak
no-game-running = Your game is already dealt. /hand{ $at } brings your cards.
no-not-in-group = You are not in that group. To play the computer: /durak{ $at }
no-top-in-groups = Each group has its own wall of fools: send /top there. Your own record is /stats.
no-groups-only = That works in a group. Here, /durak starts a game against the computer.
no-private-only = Send that to me in private: @{ $bot }
no-anonymous = I can't tell who you are while you post anonymously. Use the buttons, or post as yourself.
no-unknown-command = I only know commands and buttons. /help{ $at } lists them.
no-slow-down = Not so fast, please. Try again in a moment.
no-double-tap = That looked like a double tap, so I skipped it.
no-try-again = I couldn't save that just now. Please try again in a moment.
no-unsure = I can't tell yet whether that will be saved. Your hand will show what counts as soon as I can.
no-fault = Something went wrong, and nothing was changed. Please try again.
no-not-signed = I can't tell who you are. Open this with the Open table button in Telegram.
no-signed-long-ago = This was opened too long ago. Close it, and tap Open table again.
no-bad-link = This link leads to no table. Use the Open table button of your game.
no-crowded = The live table is full just now. Your cards are in the chat, and you can play there.
no-open-elsewhere = You have the table open in too many places, so I closed this one.
no-malformed = I didn't understand this page. Please open it again.
no-not-yet-saved = I can't save that just now, and keep trying.
