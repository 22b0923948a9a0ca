### Ukrainian, model-written. See en.ftl for the conventions.
### Verbs about people are in the present tense, which has no gender, and names are never declined.

language = Українська
court-letters = ВДКТ
you = Ви
someone = Гравець
computer = Бот
seconds = { $count } с
minutes = { $count } хв

## The bot's profile and command menu

bot-description = «Дурень» для компанії від 2 до 8 людей. Додайте мене до групи й натисніть «Новий стіл»: карти прийдуть в особисті, хід робиться одним дотиком. Або запустіть мене й зіграйте з комп’ютером.
bot-short-description = Грайте в «Дурня» з друзями в будь-якій групі або з комп’ютером.
command-durak = { $private ->
        [yes] Зіграти з комп’ютером
       *[no] Відкрити стіл
    }
command-join = Сісти за стіл
command-deal = Роздати карти
command-leave = Встати з-за столу
command-table = Показати стіл ще раз
command-hand = Показати мої карти
command-stop = Закрити стіл
command-kick = Прибрати гравця
command-settings = { $private ->
        [yes] Мова, картинки, автопас
       *[no] Правила столу, темп, мова
    }
command-stats = Моя статистика
command-top = Дошка дурнів
command-rules = Правила гри
command-help = Як користуватися ботом
command-privacy = Які дані зберігаються
command-forgetme = Видалити мої дані

## Buttons

new-table = Новий стіл
new-game = Нова гра
play-computer = Зіграти з комп’ютером
add-to-group = Додати до групи
open-bot = Відкрити й запустити бота
join = Сісти
leave = Встати
add-computer = Додати бота
remove = Прибрати
rules = Правила
seats = Місця
deal = Роздати
deal-without-them = Роздати без них
back = « Назад
back-to-classic = Повернути класику
my-cards = Мої карти
menu = Меню
kick = Вигнати
stop = Зупинити
close = Закрити
cancel = Скасувати
rematch = Ще партію
game-record = Запис партії
im-back = Я знову тут
take = Беру { $count ->
        [one] { $count } карту
        [few] { $count } карти
       *[many] { $count } карт
    }
pass = { $taking ->
        [yes] Пас
       *[no] Відбій
    }
choice-beat = Побити { $attack }
choice-transfer = Перевести { $cards }
show-picture = { $shown ->
        [yes] Лише текст
       *[no] Картинка
    }
stop-yes = Зупинити гру
stop-no = Граємо далі
forget-yes = Видалити все
prefer-pictures = Карти картинкою: { $on ->
        [yes] так
       *[no] ні
    }
prefer-auto-pass = Автопас: { $on ->
        [yes] так
       *[no] ні
    }

## Help

greeting = 🃏 <b>Зіграємо в дурня?</b> Натисніть <b>Новий стіл</b>. Карти прийдуть вам в особисті, а група бачитиме лише стіл. Докладніше: /help@{ $bot }
help-group =
    🃏 <b>Дурень</b>
    Натисніть <b>Новий стіл</b>, нехай друзі натиснуть <b>Сісти</b>, а тоді тисніть <b>Роздати</b>. Грайте в особистому чаті з @{ $bot }: ходити можна зеленими картами з ✓. Хто лишився з картами, той і дурень.
help-private =
    🃏 <b>Дурень</b>
    Додайте мене до групи, щоб грати з друзями, або зіграйте з комп’ютером просто тут. Карти з’являться в цьому чаті кнопками: щоб походити, натисніть зелену з ✓. Хто лишився з картами, той і дурень.
privacy =
    <b>Що зберігається</b>
    • Ваш номер акаунта в Телеграмі, ім’я, мова й налаштування в боті.
    • Ваші партії з усіма ходами та ваша статистика.
    • Номер групи, її назва й правила.

    Команди й натискання зберігаються лише до обробки. Інші повідомлення не зберігаються. Власник бота може читати його базу даних.

    Щоб видалити свої дані, надішліть /forgetme в особисті @{ $bot }.
forget-confirm = Видалити ваше ім’я, налаштування й статистику? Ви вийдете з усіх поточних ігор. В інших гравців партії залишаться, а ваше місце в них стане безіменним. Повідомлення в чатах збережуться. Скасувати це не можна.
forgotten = Готово. Я більше нічого про вас не зберігаю.
rules-text =
    <b>Правила «Дурня»</b>
    Карт у колоді: { $deck }, гравців від 2 до { $most }, кожному по шість карт. Карта під колодою визначає козир. Позбудьтеся своїх карт: хто лишився з картами, той і дурень.

    ⚔ <b>Ходіть</b> під наступного гравця однією картою або кількома одного рангу.
    🛡 <b>Бийте</b> кожну карту старшою тієї ж масті або козирем. Або <b>беріть</b> усе.
    ➕ <b>Підкидайте</b> карти тих рангів, що вже на столі, або скажіть <b>відбій</b>. За кін можна покласти до шести карт, а непобитих не може бути більше, ніж карт у того, хто відбивається.

    Хто відбився, ходить наступним. Хто взяв, пропускає хід. Далі всі добирають до шести, поки є колода; хто відбивався, бере останнім.
rules-classic = Особливих правил тут немає: це класичний підкидний.
rules-house = <b>Правила цього столу</b>

## House rules

classic-rules = Підкидний
pace-line = { $turn } на хід
rules-panel = Натисніть на правило, щоб змінити його.
rule-deck-size-36 = 36 карт
rule-deck-size-36-help = від шістки до туза, до 6 гравців.
rule-deck-size-24 = 24 карти
rule-deck-size-24-help = від дев’ятки до туза, до 4 гравців.
rule-deck-size-52 = 52 карти
rule-deck-size-52-help = від двійки до туза, до 8 гравців.
rule-throw-in-in-turn = По черзі
rule-throw-in-in-turn-help = спершу підкидає той, хто ходив, далі решта по колу.
rule-throw-in-anyone = Хто встиг
rule-throw-in-anyone-help = підкидають без черги.
rule-throwers-all = Підкидають усі
rule-throwers-all-help = підкинути може будь-який суперник.
rule-throwers-neighbours = Лише сусіди
rule-throwers-neighbours-help = підкидають тільки сусіди того, хто відбивається.
rule-transfer-no = Без переведення
rule-transfer-no-help = треба відбитися або взяти.
rule-transfer-yes = Перевідний
rule-transfer-yes-help = поки нічого не побито, можна покласти карту того ж рангу й перевести хід на наступного.
rule-teams-no = Без команд
rule-teams-no-help = кожен за себе.
rule-teams-yes = Команди
rule-teams-yes-help = 🔵 проти 🟠, сидять через одного, на 4, 6 або 8 гравців. Своїм не підкидають, а програють разом.
rule-first-bout-five-no = Перший відбій 6
rule-first-bout-five-no-help = до шести карт від самого початку.
rule-first-bout-five-yes = Перший відбій 5
rule-first-bout-five-yes-help = до першого відбою кладуть не більше п’яти карт.
rule-redeal-yes = Перездача
rule-redeal-yes-help = якщо на руках один колір або п’ять карт однієї масті, роздають заново.
rule-redeal-no = Без перездачі
rule-redeal-no-help = грають будь-яку роздачу.
rule-fool-defends-yes = Під дурня
rule-fool-defends-yes-help = у новій партії першим відбивається дурень.
rule-fool-defends-no = З-під дурня
rule-fool-defends-no-help = у новій партії ходить наступний за дурнем.
rule-pace-normal = Звичайний темп
rule-pace-fast = Швидкий темп
rule-pace-slow = Повільний темп
rule-pace-help = { $turn } на хід чи захист, { $throw } на те, щоб підкинути.

## Words that may follow /durak

word-classic = підкидний класика
word-transfer = перевідний переводний
word-teams = команди пари
word-anyone = безчерги
word-neighbours = сусіди
word-five = п’ять п'ять пʼять
word-noredeal = безперездачі
word-foolsafe = з-під
word-fast = швидко
word-normal = звичайно
word-slow = повільно

## The lobby

lobby-heading = 🃏 <b>{ $rematch ->
        [yes] Ще партія
       *[no] Дурень
    }</b> · зайнято { $count } з { $most }
lobby-advice = Натисніть <b>Сісти</b> або надішліть /join@{ $bot }. { $host } роздасть, коли всі зберуться.
lobby-advice-rematch = Натисніть <b>Сісти</b> або надішліть /join@{ $bot }. Я роздам, щойно всі сядуть.
lobby-advice-private = Можна додати ботів або змінити правила. Потім натисніть <b>Роздати</b>.
lobby-order = Ходять за списком згори вниз. Натисніть на ім’я, щоб підняти його.{ $teams ->
        [yes] {" "}Команди сидять через одного.
       *[no] {""}
    }
lobby-closed = { $why ->
        [idle] Стіл закрито: карти довго ніхто не роздавав.
        [empty] Стіл закрито: усі розійшлися.
       *[stopped] Стіл закрито.
    }
level-easy = легкий
level-normal = середній
level-hard = сильний
note-host = веде стіл
note-last-fool = минулий дурень
note-held = ⏳ треба запустити бота
note-invited = ⏳ чекаємо
seat-held = { $name }, місце за вами. Щоб я міг надіслати карти, відкрийте чат зі мною й натисніть <b>Розпочати</b>.
seat-confirmed = Ви за столом. Карти з’являться тут одразу після роздачі.
joined = Ви за столом!
rematch-waiting = Ви за столом. Ще не з нами: { $names }
left = Ви встали з-за столу.
was-kicked = { $name } більше не за столом.

## The game

trump-line = Козир { $suit } ({ $card }) · { $stock ->
        [0] колода порожня
       *[other] у колоді { $stock }
    }
seat-out = без карт
event-lead = { $you ->
        [yes] Ви ходите
       *[no] { $name } ходить
    } { $cards }.
event-throw-in = { $you ->
        [yes] Ви підкидаєте
       *[no] { $name } підкидає
    } { $cards }.
event-beat = { $you ->
        [yes] Ви б’єте
       *[no] { $name } б’є
    } { $attack } картою { $cards }.
event-transfer = { $you ->
        [yes] Ви переводите
       *[no] { $name } переводить
    }: { $cards }.
event-take = { $you ->
        [yes] Ви берете.
       *[no] { $name } бере.
    }
event-left = { $name } йде з гри. Дограє комп’ютер.
event-kicked = { $name } більше не за столом. Дограє комп’ютер.
event-away = { $you ->
        [yes] Ви пропустили два ходи.
       *[no] { $name } не відповідає. Поки що грає комп’ютер.
    }
event-back = { $you ->
        [yes] З поверненням!
       *[no] { $name } знову в грі.
    }
timed-out = ⏰ Час вийшов. { $what }
bout-taken = Минулий кін: { $you ->
        [yes] ви берете
       *[no] { $name } бере
    } { $cards }
bout-beaten = Минулий кін: { $you ->
        [yes] ви відбиваєте
       *[no] { $name } відбиває
    } { $cards }
wants-stop = { $you ->
        [yes] 🛑 Ви пропонуєте зупинити гру. Потрібен ще один голос.
       *[no] 🛑 { $name } пропонує зупинити гру. Якщо ви за: «Меню», потім «Зупинити».
    }
waiting-lead = Ходить { $name }.
waiting-defence = Відбивається { $name }.
waiting-throw-ins = Усе побито. Чекаємо, чи підкинуть іще.
waiting-after-take = Чекаємо, чи підкинуть навздогін.
paused = Пауза, доки хтось не повернеться.
prompt-lead = 👉 <b>Ваш хід.</b> Відбивається { $defender }. Натисніть на карту.
prompt-defend = 👉 <b>{ $count ->
        [1] Побийте карту
       *[other] Побийте карти
    }{ $transfer ->
        [yes] , переведіть
       *[no] {""}
    } або беріть.</b>
prompt-must-take = 👉 <b>Побити нічим. Доведеться брати.</b>
prompt-throw-in = 👉 <b>{ $taking ->
        [yes] Підкиньте навздогін або натисніть «Пас».
       *[no] Усе побито. Підкиньте або натисніть «Відбій».
    }</b>
prompt-pass = 👉 <b>Підкинути нічого. Натисніть «{ $taking ->
        [yes] Пас
       *[no] Відбій
    }».</b>
prompt-choose = 👉 <b>Як зіграти { $card }?</b>
prompt-may-throw-in = Уже можна підкинути.
prompt-out = Ви вийшли, дурнем вам не бути. 🎉
prompt-away = 💤 { $paused ->
        [yes] Гра на паузі й закриється, якщо ніхто не повернеться.
       *[no] За вас грає комп’ютер.
    } Натисніть <b>Я знову тут</b>.
hand-gone = { $why ->
        [kicked] Вас прибрали з цієї гри.
       *[left] Ви покинули цю гру.
    }
nudge = ⏳ { $name }, ваш хід.
game-over = Партію закінчено.
game-closed = { $why ->
        [idle] Партію закрито: ніхто не грав.
       *[stopped] Партію зупинено.
    } Вона не зараховується.
fool = 🃏 <b>{ $you ->
        [yes] Ви в дурнях!
       *[no] У дурнях { $name }!
    }</b>
fools = 🃏 <b>У дурнях: { $names }!</b>
draw = 🤝 <b>Нічия: дурнів немає.</b>
cards-left = У вас на руках: { $cards }.
tally-heading = <i>Скільки разів у дурнях</i>
tally-heading-computers = <i>Скільки разів у дурнях в іграх із ботами</i>
tally = { $name }: { $fools } з { $games }
tally-gone = { $name }: { $why ->
        [kicked] вилучення, партія не рахується
       *[left] вихід із гри
    }
record-caption = Роздача й усі ходи цієї партії. Перевірити запис: <code>durak-bot replay ФАЙЛ</code>

## Words on the pictures

picture-attacks = ходить
picture-defends = відбивається
picture-takes = бере
picture-out = без карт
picture-fool = дурень
picture-draw = Нічия
picture-trump = козир

## Dialogs

which-table = Який стіл?
menu-text = <b>Встати</b>: ваші карти дограє комп’ютер, а вам запишеться покинута гра. <b>Зупинити</b>: партія закінчиться й не буде зарахована.
kick-whom = Кого прибрати?{ $playing ->
        [yes] {" "}Під час гри можна прибрати лише того, у кого минула половина часу на хід.
       *[no] {""}
    }
stop-confirm = Закрити цей стіл? Партію не буде зараховано.{ $two ->
        [yes] {" "}Потрібні голоси двох гравців.
       *[no] {""}
    }
stop-needs-second = { $name } пропонує зупинити гру. Потрібен ще один голос.
stopped = Стіл закрито.
settings-group = Це діє для нових столів і для того, що чекає на роздачу. Розпочата партія йде за своїми правилами.
settings-personal =
    <b>Ваші налаштування</b>
    <b>Карти картинкою</b>: стіл і ваша рука на картинці. Текст швидший.
    <b>Автопас</b>: я пасую за вас, коли нового підкинути нічого. Натискань менше, але швидкий пас підказує іншим, чого у вас немає.

## The wall of fools

stats-none = { $name }: тут поки немає зіграних партій.
stats-heading = 📊 <b>{ $name }</b>, { $private ->
        [yes] в усіх чатах
       *[no] у цій групі
    }
stats-kind = <b>{ $computers ->
        [yes] З ботами
       *[no] Лише люди
    }</b>
stats-figures =
    Партій: { $games }
    У дурнях: { $fools } (за волею випадку було б { $chance })
    Вихід раніше за всіх: { $first }
    Найкраща серія: { $best }, у дурнях поспіль: { $worst }
stats-streak-safe = Зараз: не в дурнях { $count ->
        [one] { $count } партію
        [few] { $count } партії поспіль
       *[many] { $count } партій поспіль
    }
stats-streak-fool = Зараз: у дурнях { $count ->
        [one] { $count } партію
        [few] { $count } партії поспіль
       *[many] { $count } партій поспіль
    }
stats-forfeits = Покинутих ігор: { $count }
top-none = Дошка дурнів порожня. Зіграйте першу партію.
top-heading = 🃏 <b>Дошка дурнів</b>
top-line = { $name }: <b>{ $fools }</b> з { $games } (випадок: { $chance })
top-forfeits = { $count ->
        [one] { $count } покинута гра
        [few] { $count } покинуті гри
       *[many] { $count } покинутих ігор
    }
top-chance = <i>«Випадок»: скільки разів ви лишилися б у дурнях за тими самими столами, якби все вирішувала удача.</i>

## Refusals

no-stale = Ця кнопка застаріла.
no-table-changed = На столі вже інше. Погляньте ще раз.
no-bout-over = Запізно: той кін уже закінчено.
no-cap-reached = Більше карт у цей кін не покласти.
no-does-not-beat = { $card } не б’є { $attack }.
no-beats-none = { $card } не б’є жодну з цих карт.
no-rank-not-on-table = { $card } не підкинути: такого рангу немає на столі.
no-not-your-turn = Зараз не ваша черга.
no-partner-defends = Відбивається ваша команда. Підкидають лише суперники.
no-neighbours-only = За цим столом підкидають лише сусіди.
no-already-taking = Ви берете. Зачекайте, поки підкинуть навздогін.
no-nothing-to-beat = Зараз бити нічого.
no-transfer-target-short = Перевести не можна: у наступного гравця замало карт.
no-you-are-away = За вас грає комп’ютер. Спершу натисніть «Я знову тут».
no-you-left = Ви більше не в цій грі.
no-not-your-table = Ви не граєте за цим столом.
no-table-ended = Цей стіл закрито. Відкрийте новий: /durak{ $at }
no-table-unreadable = На жаль, цю партію не продовжити. Відкрийте новий стіл: /durak{ $at }
no-not-dealt = Карти ще не роздано.
no-already-dealt = Карти вже роздано. Відкрийте інший стіл: /durak{ $at }
no-lobby = Зараз жоден стіл не чекає на гравців. Відкрийте свій: /durak{ $at }
no-table = Тут немає столу. Відкрийте його: /durak{ $at }
no-not-seated = Ви не за столом. Відкрийте свій: /durak{ $at }
no-already-seated = Ви вже за цим столом.
no-already-out = Ви вже вийшли й можете сісти за інший стіл.
no-one-seat = У вас уже є місце в цій групі. Дограйте або встаньте: /leave{ $at }
no-one-private-game = У вас уже триває гра. /hand покаже її, а /stop завершить.
no-table-full = Місць немає: з колодою { $deck } грають щонайбільше { $most }. Дочекайтеся роздачі й відкрийте свій стіл або оберіть більшу колоду в правилах.
no-chat-limit = У цій групі відкрито столів: { $most }, більше не можна. Спершу дограйте або закрийте один.
no-person-limit = Столів, за якими ви сидите: { $most }, більше не можна. Спершу дограйте або покиньте один.
no-too-few = Потрібно щонайменше двоє. Дочекайтеся друзів або натисніть «Додати бота».
no-unconfirmed = Ще не з нами: { $names }. Роздам, коли вони підтвердять.
no-unconfirmed-offer = Ще не з нами: { $names }. Зачекайте або натисніть «Роздати без них».
no-leave-by-menu = Карти вже роздано. Піти можна через «Меню» або /leave{ $at }
no-teams-uneven = Для команд потрібно 4, 6 або 8 гравців, а не { $count }. Займіть ще місце або вимкніть команди в правилах.
no-teams-with-transfer = Команди й переведення не поєднуються. Оберіть щось одне.
no-deck-too-small = З колодою { $deck } грають щонайбільше { $most }, а за столом { $count }. Спершу звільніть місце.
no-unknown-word = Я не знаю слова «{ $word }». Можна так: { $known }.
no-contradiction = «{ $first }» і «{ $second }» не поєднуються. Оберіть щось одне.
no-host-only = Це може лише той, хто веде стіл ({ $host }), або адмін групи.
no-host-deals = Роздає той, хто веде стіл ({ $host }), або адмін групи. Після двох хвилин тиші може будь-хто за столом.
no-join-first = Спершу натисніть «Сісти».
no-seat-gone = Цього гравця вже немає в грі.
no-kick-self = Щоб піти, надішліть /leave{ $at }
no-kick-too-early = Прибрати гравця можна, лише коли хід за ним і половина часу вже минула.
no-players-stop = Зупинити гру можуть лише гравці або адмін, який у ній не бере участі.
no-record = Запис з’явиться, коли партія закінчиться.
no-foreign-link = За цим посиланням для вас немає місця. Натисніть «Сісти» в групі.
no-groups-only = Це працює в групі. Тут /durak почне гру з комп’ютером.
no-private-only = Надішліть це мені в особисті: @{ $bot }
no-anonymous = Поки ви пишете анонімно, я не знаю, хто ви. Кнопки працюють.
no-unknown-command = Я розумію лише команди й кнопки. Їхній список: /help{ $at }
no-slow-down = Не так швидко. Повторіть трохи згодом.
no-try-again = Не вдалося зберегти. Повторіть трохи згодом.
no-fault = Щось пішло не так, нічого не змінилося. Спробуйте ще раз.
