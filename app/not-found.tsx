import { SearchX } from "lucide-react";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export default function NotFound() {
  return (
    <EmptyState icon={SearchX} title="Nothing here" action={<LinkButton href="/calls">Go to calls</LinkButton>}>
      The address may be wrong, or what it led to has been deleted.
    </EmptyState>
  );
}
