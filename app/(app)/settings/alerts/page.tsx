import { AlertsScreen } from "@/components/alerts/alerts-screen";
import { listAlerts, listRecentAlertEvents } from "@/lib/features/alerts/queries";
import { alertWebhookSetting } from "@/lib/features/alerts/webhook";
import { requireUser } from "@/lib/server/auth/guard-page";

const MAX_EVENTS = 20;

export const metadata = { title: "Alerts" };

export default async function AlertsPage() {
  await requireUser("manager");
  const webhookHost = URL.parse(alertWebhookSetting.get().url)?.host ?? null;
  return <AlertsScreen alerts={listAlerts()} events={listRecentAlertEvents(MAX_EVENTS)} webhookHost={webhookHost} />;
}
