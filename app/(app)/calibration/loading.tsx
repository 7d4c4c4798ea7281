import { LoadingState } from "@/components/ui/empty-state";

export default function Loading() {
  return <LoadingState />;
}
