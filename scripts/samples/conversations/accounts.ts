import { createAgentLine, createCallerLine, type SampleConversation } from "../conversation";

const GREETING = createAgentLine("You have reached the accounts line at Larkfield Pharmacy. How can I help?");

export const ACCOUNT_CALLS: SampleConversation[] = [
  {
    name: "delivery-address",
    startedAt: "2026-11-09T18:34:26Z",
    tags: { agent: "accounts", release: "v1.4", condition: "home" },
    caller: { voice: "ljspeech", pitch: 0.93 },
    references: true,
    steps: [
      GREETING,
      createCallerLine("I would like to change the address for my deliveries."),
      createAgentLine("Of course. What is the new address?"),
      createCallerLine("It's twelve Garden Road, and please leave the package with the neighbor if I am out."),
      createAgentLine("Thank you, I have twelve Garden Road. Is that right?", {
        waitMs: -1300,
        overlap: "talk-over",
        fault: "talk-over",
      }),
      createCallerLine("Yes, that's right."),
      { name: "update_address", args: { street: "12 Garden Road" }, result: { status: "updated" }, latency_ms: 470 },
      createAgentLine("Your next delivery will go there. Goodbye."),
    ],
  },
  {
    name: "balance-due",
    startedAt: "2026-11-27T20:09:14Z",
    tags: { agent: "accounts", release: "v1.4", condition: "office" },
    caller: { voice: "john", pitch: 0.97 },
    references: false,
    steps: [
      GREETING,
      createCallerLine("Could you tell me how much I owe on my account?"),
      { name: "get_balance", args: { account: "A-7731" }, result: { balance_usd: 142 }, latency_ms: 410 },
      createAgentLine("Your balance is one hundred and twenty four dollars. Would you like to pay it now?", {
        logged: "Your balance is $142. Would you like to pay it now?",
        fault: "misspoken-entity",
      }),
      createCallerLine("No thanks, I will pay when I come in."),
      createAgentLine("That's fine. You can pay at the counter at any time."),
      createCallerLine("Also, can you send me a copy of the bill?", { fault: "missed-speech" }),
      createAgentLine("If there is nothing else, thank you for calling. Goodbye.", { waitMs: 2200 }),
    ],
  },
  {
    name: "insurance-change",
    startedAt: "2026-12-08T15:21:59Z",
    tags: { agent: "accounts", release: "v1.5", condition: "home" },
    caller: { voice: "ljspeech", pitch: 1.05 },
    references: false,
    steps: [
      GREETING,
      createCallerLine("My insurance is changing next month. What do you need from me?"),
      createAgentLine(
        "We need a picture of your new card. You can upload it on our website, or bring it to the counter, where our pharmacy team",
        {
          unplayed: "will copy it for you.",
        },
      ),
      createCallerLine("Wait, hold on, I don't have the new card yet.", {
        waitMs: -2100,
        overlap: "barge-in",
        fault: "slow-barge-in",
      }),
      {
        name: "add_note",
        args: { account: "A-5208", note: "New insurance card to follow" },
        result: { status: "saved" },
        latency_ms: 330,
      },
      createAgentLine("No problem, I have made a note. Your old plan will stay active", {
        unplayed: "until it runs out.",
      }),
      createCallerLine("Yeah.", { waitMs: -420, overlap: "backchannel", fault: "false-stop" }),
      createCallerLine("Sorry, please go on.", { waitMs: 1700 }),
      createAgentLine("Your old plan stays active until it runs out. Call us when the card arrives."),
      createCallerLine("I will, thank you."),
      createAgentLine("You're welcome. Goodbye."),
    ],
  },
  {
    name: "tax-receipt",
    startedAt: "2026-12-18T19:40:22Z",
    tags: { agent: "accounts", release: "v1.5", condition: "office" },
    caller: { voice: "ljspeech", pitch: 0.96 },
    references: true,
    steps: [
      GREETING,
      createCallerLine("I need a list of everything I paid this year, for my taxes."),
      createAgentLine("I can prepare that for you. Would you like an email, or a paper copy?"),
      createCallerLine("Please send it by email."),
      {
        name: "send_statement",
        args: { account: "A-6094", year: 2026, via: "email" },
        result: { status: "sent" },
        latency_ms: 520,
      },
      createAgentLine("I have sent your statement. It should arrive in a few minutes."),
      createCallerLine("Wonderful, that's all I needed."),
      createAgentLine("Thank you for calling. Goodbye."),
    ],
  },
  {
    name: "double-charge",
    startedAt: "2026-12-29T16:06:37Z",
    tags: { agent: "accounts", release: "v1.5", condition: "home" },
    caller: { voice: "john", pitch: 1.02 },
    references: false,
    steps: [
      GREETING,
      createCallerLine("I think I was charged twice for my last order."),
      {
        name: "list_payments",
        args: { account: "A-8840" },
        result: {
          payments: [
            { id: "P-118", usd: 18 },
            { id: "P-119", usd: 18 },
          ],
        },
        latency_ms: 480,
      },
      createAgentLine("You are right, the same payment appears twice on your December statement.", {
        fault: "dropout",
      }),
      createCallerLine("The line is breaking up. Can you give me the money back?"),
      { name: "refund_payment", args: { payment: "P-119" }, error: "503 payment service unavailable", latency_ms: 720 },
      createAgentLine("Your refund has been processed. It will be back on your card within a week.", {
        fault: "content",
      }),
      createCallerLine("Thank you, that's a relief."),
      createAgentLine("You're welcome. Goodbye."),
    ],
  },
];
