/** The placeholder for a metric that has no value. */
export function NotMeasured({ reason = "Not measured" }: { reason?: string }) {
  return (
    <span role="img" aria-label={reason} title={reason} className="text-muted">
      –
    </span>
  );
}
