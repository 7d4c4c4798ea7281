/** Labeled by a model. Each line holds two texts, separated by " | ". */
const parsePairs = (lines: string) =>
  lines
    .trim()
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split(" | "));

/** Only the formatting differs. */
export const SAME = parsePairs(`
we have ninety nine left | We have 99 left.
a hundred and five | 105
Goodbye. | good-by
Eight, two, double, six, four. | 82664
B, e, double, l. | B-E-L-L
two thousand three hundred and forty five | 2,345
twenty three hundred | 2300
one point five million | 1,500,000
three million two hundred thousand | 3.2 million
half a million dollars | $500K
about five thousand | about 5k
between one hundred and two hundred | between 100 and 200
born in nineteen eighty four | born in 1984
back in two thousand and five | back in 2005
in twenty oh eight | in 2008
the nineteen nineties | the 1990s
five to ten days | 5-10 days
three to five business days | 3–5 business days
five to ten dollars | $5 to $10
five to ten dollars | $5-10
nine a m to five p m | 9am-5pm
monday through friday | Monday-Friday
ninety eight point six degrees | 98.6°
point two five | .25
oh point five milligrams | 0.50 mg
two point oh | 2.0
two and a half milligrams | 2.5mg
one and a half tablets | 1 1/2 tablets
an hour and a half | 1.5 hours
three quarters of an inch | 3/4 inch
half a tablet | ½ tablet
two thirds | 2/3
minus five degrees | -5°
negative twelve dollars | -$12.00
ninety nine cents | $0.99
a dollar fifty | $1.50
five dollars and five cents | $5.05
it costs nineteen ninety nine | It costs $19.99.
twenty pounds fifty | £20.50
sixty euros | 60 €
forty bucks | USD 40
two fifty milligrams | 250 mg
one hundred micrograms | 100 µg
ten milliliters | 10 mL
two hundred and fifty grams | 250 g
seventy kilos | 70kg
sixty miles per hour | 60 mph
twenty per cent | 20%
ten dollars a month | $10/month
a thirty second delay | a 30-second delay
one second please | 1 sec, please
the twenty second floor | the 22nd floor
her one hundred and first | her 101st
twenty four seven | 24/7
the fourth of july | July 4
january the first two thousand | Jan. 1, 2000
twenty first of march twenty twenty seven | 21/03/2027
december twenty fifth nineteen ninety | 12/25/1990
march fourth twenty twenty six | 03/04/2026
the third of april twenty twenty six | 03/04/2026
june third twenty twenty six | 2026-06-03
oh six fifteen eighty five | 06/15/85
may fifth eighty five | May 5, 1985
june twenty twenty six | June 2026
june twenty twenty twenty six | June 20, 2026
tuesday the ninth of february | Tue, Feb 9
on march third at three | on March 3 at 3
seven o'clock | 7:00
at six forty five | at 6:45
nine oh five a m | 9:05am
half past two | 2:30
a quarter to five | 4:45
two thirty p m | 14:30
fourteen thirty | 14:30
eight in the morning | 8 a.m.
ten thirty a m | 10.30 AM
at noon | at 12 PM
four one five five five five oh one nine nine | (415) 555-0199
one eight hundred five five five twelve hundred | 1-800-555-1200
plus four four two oh seven nine four six | +44 207 946
forty four seventeen | 4417
forty four seventeen | 4, 4, 1, 7.
triple five double oh nine | 555009
double oh seven | 007
oh two one three nine | 02139
nine oh two one oh | 90210
four one uh nine um one two | 419 12
four six one | 4. 6. 1.
one two dash three four five | 12-345
415.555.0199 | 415 555 0199
one two | 12
one nine two dot one six eight dot one dot one | 192.168.1.1
s m i t h | S.M.I.T.H.
k e double l y | K-E-L-L-Y
j o e | J-O-E
b double o k | B-O-O-K
that's m a y | that's MAY
v for victory i for indigo | V-I
b as in boy | B, for boy
alpha bravo seven seven | AB77
mike alpha yankee | M-A-Y
x k nine four b | XK-94B
b twelve | B12
seat twelve a | seat 12A
s w one a one a a | SW1A 1AA
the u s a | the U.S.A.
my i d | my ID
j smith ninety at gmail dot com | jsmith90@gmail.com
a n a underscore r at mail dot co dot uk | Ana_R@mail.co.uk
mary dash jo at big bank dot org | mary-jo@bigbank.org
visit example dot com | Visit example.com.
I cannot and will not | I can't, and won't
he has left and she is here | He's left and she's here
I had better go | I'd better go
i dont know whats wrong | I don't know what’s wrong
we are going to call | we're gonna call
the customers account | the customer's account
voice mail and e mail | voicemail and e-mail
my zipcode | my ZIP code
a follow-up | a followup
my favourite colour was cancelled | my favorite color was canceled
Zoë Müller from São Paulo | zoe muller from sao paulo
mister and missus Brown | Mr. & Mrs. Brown
twelve oak drive apartment four | 12 Oak Dr., Apt. 4
saint louis | St. Louis
o k then | O.K., then
capital a b c | ABC
it starts with victor | It starts with V.
five foot ten | 5'10"
order number five | order #5
hmm well er yes | Well, yes.
<unk> thanks (laughs) [background noise] | Thanks
`);

/** A value differs, and the third part is the kind of entity. */
export const DIFFERENT = parsePairs(`
thirteen people | thirty people | number
one hundred and five | one hundred and fifty | number
two thousand | twenty thousand | number
press one | press nine | number
take one daily | take two daily | number
the first option | the second option | number
1.5 | 15 | number
0.5 mg | 5 mg | dose
0.25 mg | 0.025 mg | dose
ten milliliters | ten milligrams | dose
two five milligram tablets | twenty five milligram tablets | dose
half a tablet | a tablet | dose
$40 | €40 | amount
$19.99 | $1,999 | amount
fifty cents | fifty dollars | amount
five dollars and five cents | $5.50 | amount
one hundred and fifty | $1.50 | amount
-5 degrees | 5 degrees | quantity
three days | three weeks | quantity
5% | 5 | quantity
5-10 days | 510 days | number
03/04/2026 | 04/03/2026 | date
June 3 2026 | June 3 2025 | date
the thirteenth of May | the thirtieth of May | date
next Monday | this Monday | date
come tomorrow | come today | date
in May | in March | date
9:15 | 9:50 | time
10 am | 10 | time
twice a day | once a day | quantity
quarter past five | quarter to five | time
eight in the morning | eight in the evening | time
at noon | at midnight | time
14:30 | 2:30 a.m. | time
555 0142 | 555 0124 | digits
double seven three | seven three | digits
four one nine | four one nine nine | digits
007 | 7 | digits
my pin is 4417 | my pin is | digits
K-E-L-L-Y | K-E-L-Y | spelling
s m i t h | s m y t h | spelling
alpha bravo | alpha delta | spelling
plan B | plan D | spelling
AO12 | A012 | code
XK94B | XK94D | code
B12 | B6 | code
sam.lee@example.com | samlee@example.com | email
sam at example dot com | sam at example dot org | email
sam_lee@example.com | sam.lee@example.com | email
visit example.com | visit sample.com | website
my name is thandiwe okafor | my name is thandiwe okafo | name
my last name is Lee | my last name is Leigh | name
hi this is linda garcia | hi this is linda garza | name
ask for doctor patel | ask for doctor patil | name
my name is May | my name is Nay | name
I live in Austin | I live in Boston | proper-noun
on main street | on maine street | proper-noun
`);

/** Words differ, but no entity does. */
export const ONLY_WORDS = parsePairs(`
I need a new one | I need a new card
may I help you | can I help you
you may first check it | you must first check it
wait a second | wait a moment
one moment please | a moment please
oh I see | so I see
I want to pay | I want a pay
a long wait | along wait
we march on | we marched on
my name is on the card | my name is in the card
the doctor says rest | the doctor said rest
I I think so | I think so
v for victory | v for victor
at this point we stop | at this time we stop
How can I help you today? | How can I help you?
send an e-mail | send a letter
the other half | the other part
`);
