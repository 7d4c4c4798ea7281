import { ReviewScreen } from "@/components/review/review-screen";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "Review" };

export default async function ReviewPage() {
  await requireUser();
  return <ReviewScreen />;
}
