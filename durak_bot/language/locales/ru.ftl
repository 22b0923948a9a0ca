### Russian, model-written. See en.ftl for the conventions.
### Verbs about people are in the present tense, which has no gender, and names are never declined.

language = Русский
court-letters = ВДКТ
you = Вы
someone = Игрок
computer = Бот
seconds = { $count } с
minutes = { $count } мин

## The bot's profile and command menu

bot-description = «Дурак» на компанию от 2 до 8 человек. Добавьте меня в группу и нажмите «Новый стол»: карты придут в личку, ход делается одним нажатием. Или запустите меня и сыграйте с компьютером.
bot-short-description = Играйте в «Дурака» с друзьями в любой группе или с компьютером.
command-durak = { $private ->
        [yes] Сыграть с компьютером
       *[no] Открыть стол
    }
command-join = Сесть за стол
command-deal = Раздать карты
command-leave = Встать из-за стола
command-table = Показать стол ещё раз
command-hand = Показать мои карты
command-stop = Закрыть стол
command-kick = Убрать игрока
command-settings = { $private ->
        [yes] Язык, картинки, автопас
       *[no] Правила стола, темп, язык
    }
command-stats = Моя статистика
command-top = Доска дураков
command-rules = Правила игры
command-help = Как пользоваться ботом
command-privacy = Какие данные хранятся
command-forgetme = Удалить мои данные

## Buttons

new-table = Новый стол
new-game = Новая игра
play-computer = Сыграть с компьютером
add-to-group = Добавить в группу
open-bot = Открыть и запустить бота
join = Сесть
leave = Встать
add-computer = Добавить бота
remove = Убрать
rules = Правила
seats = Места
deal = Раздать
deal-without-them = Раздать без них
back = « Назад
back-to-classic = Вернуть классику
my-cards = Мои карты
menu = Меню
kick = Выгнать
stop = Остановить
close = Закрыть
cancel = Отмена
rematch = Ещё партию
game-record = Запись партии
im-back = Я снова тут
take = Беру { $count ->
        [one] { $count } карту
        [few] { $count } карты
       *[many] { $count } карт
    }
pass = { $taking ->
        [yes] Пас
       *[no] Бито
    }
choice-beat = Побить { $attack }
choice-transfer = Перевести { $cards }
show-picture = { $shown ->
        [yes] Только текст
       *[no] Картинка
    }
stop-yes = Остановить игру
stop-no = Играем дальше
forget-yes = Удалить всё
prefer-pictures = Карты картинкой: { $on ->
        [yes] да
       *[no] нет
    }
prefer-auto-pass = Автопас: { $on ->
        [yes] да
       *[no] нет
    }

## Help

greeting = 🃏 <b>Сыграем в дурака?</b> Нажмите <b>Новый стол</b>. Карты придут вам в личку, а группа увидит только стол. Подробнее: /help@{ $bot }
help-group =
    🃏 <b>Дурак</b>
    Нажмите <b>Новый стол</b>, пусть друзья нажмут <b>Сесть</b>, а затем жмите <b>Раздать</b>. Играйте в личке с @{ $bot }: ходить можно зелёными картами с ✓. Кто остался с картами, тот и дурак.
help-private =
    🃏 <b>Дурак</b>
    Добавьте меня в группу, чтобы играть с друзьями, или сыграйте с компьютером прямо здесь. Карты появятся в этом чате кнопками: чтобы сходить, нажмите зелёную с ✓. Кто остался с картами, тот и дурак.
help-words = Правила можно назвать сразу: /durak{ $at } переводной 52
privacy =
    <b>Что хранится</b>
    • Ваш номер аккаунта в Телеграме, имя, язык и настройки в боте.
    • Ваши партии со всеми ходами и ваша статистика.
    • Номер группы, её название и правила.

    Команды и нажатия хранятся только до обработки. Прочие сообщения не сохраняются. Владелец бота может читать его базу данных.

    Чтобы удалить свои данные, откройте @{ $bot } и отправьте там /forgetme{ $at }
forget-confirm = Удалить ваше имя, настройки и статистику? Вы выйдете из всех текущих игр. У других игроков партии останутся, а ваше место в них станет безымянным. Сообщения в чатах сохранятся. Отменить это нельзя.
forgotten = Готово. Я больше ничего о вас не храню.
rules-text =
    <b>Правила «Дурака»</b>
    Карт в колоде: { $deck }, игроков от 2 до { $most }, каждому по шесть карт. Карта под колодой задаёт козырь. Избавьтесь от своих карт: кто остался с картами, тот и дурак.

    ⚔ <b>Ходите</b> под следующего игрока одной картой или несколькими одного достоинства.
    🛡 <b>Бейте</b> каждую карту старшей той же масти или козырем. Или <b>берите</b> всё.
    ➕ <b>Подкидывайте</b> карты тех достоинств, что уже на столе, или скажите <b>бито</b>. За кон можно положить до шести карт, а небитых не может быть больше, чем карт у отбивающегося.

    Кто отбился, ходит следующим. Кто взял, пропускает ход. Затем все добирают до шести, пока есть колода; отбивавшийся берёт последним.
rules-classic = Особых правил здесь нет: это классический подкидной.
rules-house = <b>Правила этого стола</b>

## House rules

classic-rules = Подкидной
pace-line = { $turn } на ход
rules-panel = Нажмите на правило, чтобы изменить его.
rule-deck-size-36 = 36 карт
rule-deck-size-36-help = от шестёрки до туза, до 6 игроков.
rule-deck-size-24 = 24 карты
rule-deck-size-24-help = от девятки до туза, до 4 игроков.
rule-deck-size-52 = 52 карты
rule-deck-size-52-help = от двойки до туза, до 8 игроков.
rule-throw-in-in-turn = По очереди
rule-throw-in-in-turn-help = сначала подкидывает тот, кто ходил, затем остальные по кругу.
rule-throw-in-anyone = Кто успел
rule-throw-in-anyone-help = подкидывают без очереди.
rule-throwers-all = Подкидывают все
rule-throwers-all-help = подкинуть может любой соперник.
rule-throwers-neighbours = Только соседи
rule-throwers-neighbours-help = подкидывают лишь соседи отбивающегося.
rule-transfer-no = Без перевода
rule-transfer-no-help = надо отбиться или взять.
rule-transfer-yes = Переводной
rule-transfer-yes-help = пока ничего не побито, можно положить карту того же достоинства и перевести ход на следующего.
rule-teams-no = Без команд
rule-teams-no-help = каждый за себя.
rule-teams-yes = Команды
rule-teams-yes-help = 🔵 против 🟣, сидят через одного, на 4, 6 или 8 игроков. Своим не подкидывают, а проигрывают вместе.
rule-first-bout-five-no = Первый отбой 6
rule-first-bout-five-no-help = до шести карт с самого начала.
rule-first-bout-five-yes = Первый отбой 5
rule-first-bout-five-yes-help = до первого отбоя кладут не больше пяти карт.
rule-redeal-yes = Пересдача
rule-redeal-yes-help = если на руках один цвет или пять карт одной масти, сдают заново.
rule-redeal-no = Без пересдачи
rule-redeal-no-help = играют любую раздачу.
rule-fool-defends-yes = Под дурака
rule-fool-defends-yes-help = в новой партии первым отбивается дурак.
rule-fool-defends-no = Из-под дурака
rule-fool-defends-no-help = в новой партии ходит следующий за дураком.
rule-pace-normal = Обычный темп
rule-pace-fast = Быстрый темп
rule-pace-slow = Медленный темп
rule-pace-help = { $turn } на ход или защиту, { $throw } на то, чтобы подкинуть.

## Words that may follow /durak

word-classic = подкидной классика
word-transfer = переводной перевод
word-teams = команды пары
word-anyone = безочереди
word-neighbours = соседи
word-five = пять
word-noredeal = безпересдачи
word-foolsafe = из-под
word-fast = быстро
word-normal = обычно
word-slow = медленно

## The lobby

lobby-heading = 🃏 <b>{ $rematch ->
        [yes] Ещё партия
       *[no] Дурак
    }</b> · занято { $count } из { $most }
lobby-advice = Нажмите <b>Сесть</b> или отправьте /join@{ $bot }. { $host } раздаст, когда все соберутся.
lobby-advice-rematch = Нажмите <b>Сесть</b> или отправьте /join@{ $bot }. Я раздам, как только все сядут.
lobby-advice-private = Можно добавить ботов или изменить правила. Затем нажмите <b>Раздать</b>.
lobby-order = Ходят по списку сверху вниз. Нажмите на имя, чтобы поднять его.{ $teams ->
        [yes] {" "}Команды сидят через одного.
       *[no] {""}
    }
lobby-closed = { $why ->
        [idle] Стол закрыт: карты долго никто не раздавал.
        [empty] Стол закрыт: все разошлись.
       *[stopped] Стол закрыт.
    }
level-easy = лёгкий
level-normal = средний
level-hard = сильный
note-host = ведёт стол
note-last-fool = прошлый дурак
note-held = ⏳ надо запустить бота
note-invited = ⏳ ждём
seat-held = { $name }, место за вами. Чтобы я мог прислать карты, откройте чат со мной и нажмите <b>Запустить</b>.
seat-confirmed = Вы за столом. Карты появятся здесь сразу после раздачи.
joined = Вы за столом!
rematch-waiting = Вы за столом. Ещё не с нами: { $names }
left = Вы встали из-за стола.
hand-sent = Ваши карты у вас в личке.
was-kicked = { $name } больше не за столом.

## The game

trump-line = Козырь { $suit } ({ $card }) · { $stock ->
        [0] колода пуста
       *[other] в колоде { $stock }
    }
seat-out = без карт
event-lead = { $you ->
        [yes] Вы ходите
       *[no] { $name } ходит
    } { $cards }.
event-throw-in = { $you ->
        [yes] Вы подкидываете
       *[no] { $name } подкидывает
    } { $cards }.
event-beat = { $you ->
        [yes] Вы бьёте
       *[no] { $name } бьёт
    } { $attack } картой { $cards }.
event-transfer = { $you ->
        [yes] Вы переводите
       *[no] { $name } переводит
    }: { $cards }.
event-take = { $you ->
        [yes] Вы берёте.
       *[no] { $name } берёт.
    }
event-left = { $name } уходит. Доигрывает компьютер.
event-kicked = { $name } больше не за столом. Доигрывает компьютер.
event-away = { $you ->
        [yes] Вы пропустили два хода.
       *[no] { $name } не отвечает. Пока играет компьютер.
    }
event-back = { $you ->
        [yes] С возвращением!
       *[no] { $name } снова в игре.
    }
timed-out = ⏰ Время вышло. { $what }
bout-taken = Прошлый кон: { $you ->
        [yes] вы берёте
       *[no] { $name } берёт
    } { $cards }
bout-beaten = Прошлый кон: бито, { $you ->
        [yes] вы отбиваете
       *[no] { $name } отбивает
    } { $cards }
wants-stop = { $you ->
        [yes] 🛑 Вы предлагаете остановить игру. Нужен ещё один голос.
       *[no] 🛑 { $name } предлагает остановить игру. Если вы за: «Меню», затем «Остановить».
    }
waiting-lead = Ходит { $name }.
waiting-defence = Отбивается { $name }.
waiting-throw-ins = Всё побито. Ждём, подкинут ли ещё.
waiting-after-take = Ждём, подкинут ли вдогонку.
paused = Пауза, пока кто-нибудь не вернётся.
prompt-lead = 👉 <b>Ваш ход.</b> Отбивается { $defender }. Нажмите на карту.
prompt-defend = 👉 <b>{ $count ->
        [1] Побейте карту
       *[other] Побейте карты
    }{ $transfer ->
        [yes] , переведите
       *[no] {""}
    } или берите.</b>
prompt-must-take = 👉 <b>Побить нечем. Придётся брать.</b>
prompt-throw-in = 👉 <b>{ $taking ->
        [yes] Подкиньте вдогонку или нажмите «Пас».
       *[no] Всё побито. Подкиньте или нажмите «Бито».
    }</b>
prompt-pass = 👉 <b>Подкинуть нечего. Нажмите «{ $taking ->
        [yes] Пас
       *[no] Бито
    }».</b>
prompt-choose = 👉 <b>Как сыграть { $card }?</b>
prompt-may-throw-in = Уже можно подкинуть.
prompt-out = Вы вышли, дураком вам не быть. 🎉
prompt-away = 💤 { $paused ->
        [yes] Игра на паузе и закроется, если никто не вернётся.
       *[no] За вас играет компьютер.
    } Нажмите <b>Я снова тут</b>.
hand-gone = { $why ->
        [kicked] Вас убрали из этой игры.
       *[left] Вы покинули эту игру.
    }
nudge = ⏳ { $name }, ваш ход.
game-over = Партия окончена.
game-closed = { $why ->
        [idle] Партия закрыта: никто не играл.
       *[stopped] Партия остановлена.
    } Она не засчитывается.
fool = 🃏 <b>{ $you ->
        [yes] Вы в дураках!
       *[no] В дураках { $name }!
    }</b>
fools = 🃏 <b>В дураках: { $names }!</b>
draw = 🤝 <b>Ничья: дураков нет.</b>
cards-left = У вас на руках: { $cards }.
tally-heading = <i>Сколько раз в дураках</i>
tally-heading-computers = <i>Сколько раз в дураках в играх с ботами</i>
tally = { $name }: { $fools } из { $games }
tally-gone = { $name }: { $why ->
        [kicked] удаление, партия не в счёт
       *[left] уход из игры
    }
record-caption = Раздача и все ходы этой партии. Проверить запись: <code>durak-bot replay ФАЙЛ</code>

## Words on the pictures

picture-attacks = ходит
picture-defends = отбивается
picture-takes = берёт
picture-out = без карт
picture-fool = дурак
picture-draw = Ничья
picture-trump = козырь

## Dialogs

which-table = Какой стол?
menu-text = <b>Встать</b>: ваши карты доиграет компьютер, а вам запишется уход. <b>Остановить</b>: партия закончится и не будет засчитана.
kick-whom = Кого убрать?{ $playing ->
        [yes] {" "}Во время игры можно убрать только того, у кого прошла половина времени на ход.
       *[no] {""}
    }
stop-confirm = Закрыть этот стол? Партия не будет засчитана.{ $two ->
        [yes] {" "}Нужны голоса двух игроков.
       *[no] {""}
    }
stop-needs-second = { $name } предлагает остановить игру. Нужен ещё один голос.
stop-voted = Ваш голос учтён. Нужен ещё один.
stopped = Стол закрыт.
settings-heading = <b>Настройки группы</b>
settings-group = Это действует для новых столов и для того, что ждёт раздачи. Начатая партия идёт по своим правилам.
settings-personal =
    <b>Ваши настройки</b>
    <b>Карты картинкой</b>: стол и ваша рука на картинке. Текст быстрее.
    <b>Автопас</b>: я пасую за вас, когда нового подкинуть нечего. Нажатий меньше, но быстрый пас подсказывает другим, чего у вас нет.

## The wall of fools

stats-none = { $name }: здесь пока нет сыгранных партий.
stats-heading = 📊 <b>{ $name }</b>, { $private ->
        [yes] во всех чатах
       *[no] в этой группе
    }
stats-kind = <b>{ $computers ->
        [yes] С ботами
       *[no] Только люди
    }</b>
stats-figures =
    Партий: { $games }
    В дураках: { $fools } (по воле случая было бы { $chance })
    Выход раньше всех: { $first }
    Лучшая серия без поражений: { $best }
    Худшая серия в дураках: { $worst }
stats-streak-safe = Сейчас: не в дураках { $count ->
        [one] { $count } партию
        [few] { $count } партии подряд
       *[many] { $count } партий подряд
    }
stats-streak-fool = Сейчас: в дураках { $count ->
        [one] { $count } партию
        [few] { $count } партии подряд
       *[many] { $count } партий подряд
    }
stats-forfeits = Уходов из игры: { $count }
top-none = Доска дураков пуста. Сыграйте первую партию.
top-heading = 🃏 <b>Доска дураков</b>
top-line = { $name }: <b>{ $fools }</b> из { $games } (случай: { $chance })
top-forfeits = { $count ->
        [one] { $count } уход
        [few] { $count } ухода
       *[many] { $count } уходов
    }
top-chance = <i>«Случай»: сколько раз вы остались бы в дураках за теми же столами, если бы всё решала удача.</i>

## Refusals

no-stale = Эта кнопка устарела.
no-table-changed = На столе уже другое. Взгляните ещё раз.
no-bout-over = Поздно: тот кон уже закончен.
no-cap-reached = Больше карт в этот кон не положить.
no-does-not-beat = { $card } не бьёт { $attack }.
no-beats-none = { $card } не бьёт ни одну из этих карт.
no-rank-not-on-table = { $card } не подкинуть: такого достоинства нет на столе.
no-not-your-turn = Сейчас не ваша очередь.
no-already-passed = Вы уже спасовали. Подкинуть можно будет после хода отбивающегося.
no-partner-defends = Отбивается ваша команда. Подкидывают только соперники.
no-neighbours-only = За этим столом подкидывают только соседи.
no-already-taking = Вы берёте. Подождите, пока подкинут вдогонку.
no-nothing-to-beat = Сейчас бить нечего.
no-transfer-target-short = Перевести нельзя: у следующего игрока мало карт.
no-you-are-away = За вас играет компьютер. Сначала нажмите «Я снова тут».
no-you-left = Вы больше не в этой игре.
no-not-your-table = Вы не играете за этим столом.
no-table-ended = Этот стол закрыт. Откройте новый: /durak{ $at }
no-table-unreadable = Увы, эту партию не продолжить. Откройте новый стол: /durak{ $at }
no-not-dealt = Карты ещё не розданы.
no-already-dealt = Карты уже розданы. Откройте другой стол: /durak{ $at }
no-lobby = Сейчас ни один стол не ждёт игроков. Откройте свой: /durak{ $at }
no-table = Здесь нет стола. Откройте его: /durak{ $at }
no-not-seated = Вы не за столом. Откройте свой: /durak{ $at }
no-already-seated = Вы уже за этим столом.
no-already-out = Вы уже вышли и можете сесть за другой стол.
no-one-seat = У вас уже есть место в этой группе. Доиграйте или встаньте: /leave{ $at }
no-one-private-game = У вас уже идёт игра. /hand покажет её, а /stop завершит.
no-table-full = Мест нет: колоды из { $deck } карт хватает на { $most } игроков. { $deck ->
        [52] После раздачи откройте другой стол.
       *[other] В правилах есть колода побольше.
    }
no-chat-limit = В этой группе открыто столов: { $most }, больше нельзя. Сначала доиграйте или закройте один.
no-person-limit = Столов, за которыми вы сидите: { $most }, больше нельзя. Сначала доиграйте или покиньте один.
no-too-few = Нужны хотя бы двое. Дождитесь друзей или нажмите «Добавить бота».
no-unconfirmed = Ещё не с нами: { $names }. Раздам, когда они подтвердят.
no-unconfirmed-offer = Ещё не с нами: { $names }. Подождите или нажмите «Раздать без них».
no-leave-by-menu = Карты уже розданы. Уйти можно через «Меню» или /leave{ $at }
no-teams-uneven = Для команд нужно 4, 6 или 8 игроков, а не { $count }. Займите ещё место или отключите команды в правилах.
no-teams-with-transfer = Команды и перевод не сочетаются. Выберите что-то одно.
no-deck-too-small = Колоды из { $deck } карт хватит только на { $most } игроков, а за столом { $count }. Сначала освободите место.
no-unknown-word = Я не знаю слова «{ $word }». Можно так: { $known }.
no-contradiction = «{ $first }» и «{ $second }» не сочетаются. Выберите что-то одно.
no-host-only = Это может только тот, кто ведёт стол ({ $host }), или админ группы.
no-host-deals = Раздаёт тот, кто ведёт стол ({ $host }), или админ группы. После двух минут тишины может любой за столом.
no-join-first = Сначала нажмите «Сесть».
no-seat-gone = Этого игрока уже нет в игре.
no-kick-self = Чтобы уйти, отправьте /leave{ $at }
no-kick-too-early = Убрать игрока можно, только когда ход за ним и половина времени уже прошла.
no-players-stop = Остановить игру могут только игроки или админ, который в ней не участвует.
no-record = Запись появится, когда партия закончится.
no-foreign-link = За тем столом для вас нет места. Вернитесь в группу и нажмите «Сесть» или откройте там новый стол.
no-groups-only = Это работает в группе. Здесь /durak начнёт игру с компьютером.
no-private-only = Отправьте это мне в личку: @{ $bot }
no-anonymous = Пока вы пишете анонимно, я не знаю, кто вы. Нажимайте кнопки или пишите от своего имени.
no-unknown-command = Я понимаю только команды и кнопки. Их список: /help{ $at }
no-slow-down = Не так быстро. Повторите чуть позже.
no-try-again = Не получилось сохранить. Повторите чуть позже.
no-fault = Что-то пошло не так, ничего не изменилось. Попробуйте ещё раз.
