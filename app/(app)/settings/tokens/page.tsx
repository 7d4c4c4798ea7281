import { TokensScreen } from "@/components/accounts/tokens-screen";
import { listActiveTokens } from "@/lib/features/accounts/queries";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "API tokens" };

export default async function TokensPage() {
  await requireUser("admin");
  return <TokensScreen tokens={listActiveTokens()} />;
}
