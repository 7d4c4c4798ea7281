/**
 * Model-labelled. Each line is what a voice says, how a log rightly writes it, and the one change that makes it wrong.
 * An empty second field means that the log has it as it is said.
 */
export const ENTITY_SENTENCES = `
I'd like to move three hundred and forty dollars to savings. | I'd like to move $340 to savings. | 340 > 314
Your total comes to sixty eight dollars and ninety cents. | Your total comes to $68.90. | 68 > 58
The refund of nineteen pounds went through yesterday. | The refund of £19 went through yesterday. | 19 > 90
My deductible is two thousand five hundred dollars. | My deductible is $2,500. | 2,500 > 2,900
There is a late fee of thirty five dollars on the account. | There is a late fee of $35 on the account. | 35 > 45
The interest rate is four point seven percent. | The interest rate is 4.7%. | 4.7 > 4.2
I take forty milligrams of atorvastatin at night. | I take 40 mg of atorvastatin at night. | 40 > 14
She was prescribed five hundred milligrams of metformin. | She was prescribed 500 mg of metformin. | 500 > 900
Give him two point five milliliters every morning. | Give him 2.5 ml every morning. | 2.5 > 3.5
The levothyroxine is seventy five micrograms. | The levothyroxine is 75 mcg. | mcg > mg
Please take it twice a day with food. | | twice > once
We will hold it for sixty days. | We will hold it for 60 days. | 60 > 16
I need a table for six people tonight. | I need a table for 6 people tonight. | 6 > 8
I was born on March twelfth, nineteen eighty seven. | I was born on March 12th, 1987. | 1987 > 1997
The payment is due on October thirtieth. | The payment is due on October 30. | 30 > 13
Can we do next Thursday instead? | | Thursday > Tuesday
Your flight leaves on the second of July. | Your flight leaves on the 2nd of July. | July > June
The card expires in November twenty twenty nine. | The card expires in November 2029. | November > December
I have you down for four forty five in the afternoon. | I have you down for 4:45 PM. | 4:45 > 4:25
We open at eight thirty in the morning. | We open at 8:30 am. | 8:30 > 9:30
The driver should be there by seven o'clock. | The driver should be there by 7 o'clock. | 7 > 11
My number is four one five, five five five, zero one nine eight. | My number is (415) 555-0198. | 0198 > 0158
The last four digits are seven three zero six. | The last four digits are 7306. | 7306 > 7308
The zip code is nine four one one zero. | The zip code is 94110. | 94110 > 94210
Your order number is eight two, double six, four one. | Your order number is 826641. | 826641 > 82641
The verification code is three nine two, eight four seven. | The verification code is 392847. | 392847 > 392874
It's policy number five zero two, one one eight. | It's policy number 502118. | 502118 > 902118
Your booking reference is K, R, seven, W, four. | Your booking reference is KR7W4. | KR7W4 > KR7W5
The plate is H, L, two, six, Y. | The plate is HL26Y. | HL26Y > HO26Y
That is spelled D, U, N, N. | That is spelled D-U-N-N. | D-U > B-U
It's spelled P, R, I, C, E. | It's spelled P-R-I-C-E. | P-R > T-R
That's T as in tango, R as in Romeo, O as in Oscar, Y as in yankee. | That's T-R-O-Y. | O-Y > E-Y
My email is jordan dot hill at gmail dot com. | My email is jordan.hill@gmail.com. | hill > hart
Send it to sales at northwind dot org. | Send it to sales@northwind.org. | .org > .com
Hi, my name is Rebecca Turner. | | Turner > Parker
This is Daniel Foster calling about my bill. | | Daniel > David
My name is Priya Raghavan. | | Priya > Maria
My name is Nguyen Van Minh. | | Minh > Long
The appointment is with Doctor Okonkwo. | The appointment is with Dr. Okonkwo. | Okonkwo > Anderson
You are speaking with Xavier Delacroix. | | Xavier > Oliver
My name is Siobhan Gallagher. | | Gallagher > Henderson
I live at twenty one eighty Maple Avenue. | I live at 2180 Maple Avenue. | 2180 > 2160
Deliver it to apartment seventeen on Cedar Street. | Deliver it to apartment 17 on Cedar Street. | 17 > 70
I'm flying from Albuquerque to Minneapolis. | | Minneapolis > Philadelphia
We have a branch in Worcester and one in Poughkeepsie. | | Worcester > Manchester
I bought the Galaxy phone from Verizon last week. | | Verizon > Amazon
`
  .trim()
  .split("\n")
  .map((line) => {
    const [said, written, change] = line.split("|").map((field) => field.trim());
    const right = written || said;
    const [from, to] = change.split(" > ");
    return { said, right, wrong: right.replace(from, to) };
  });
