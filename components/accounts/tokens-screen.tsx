"use client";

import { KeyRound, Plus } from "lucide-react";
import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { LocalTime } from "@/components/ui/local-time";
import { Card, Section } from "@/components/ui/page";
import { useAction } from "@/components/ui/requests";
import { revokeTokenAction } from "@/lib/features/accounts/actions";
import type { TokenView } from "@/lib/features/accounts/queries";
import { NewTokenDialog } from "./new-token-dialog";

export function TokensScreen({ tokens }: { tokens: TokenView[] }) {
  const [creating, setCreating] = useState(false);
  const [revoking, setRevoking] = useState<TokenView>();
  const revoke = useAction(revokeTokenAction, { success: "Token revoked", onSuccess: () => setRevoking(undefined) });

  return (
    <Section
      title="API tokens"
      description={
        <>
          For programs that add or read calls. The routes are in the{" "}
          <a href="/api/v1/openapi.json" className="link underline">
            OpenAPI document
          </a>
          .
        </>
      }
      actions={
        <Button icon={Plus} onClick={() => setCreating(true)}>
          New token
        </Button>
      }
    >
      <Card flush>
        {tokens.length === 0 ? (
          <EmptyState icon={KeyRound} title="No tokens yet" />
        ) : (
          <table className="data-table">
            <thead>
              <tr>
                <th>Name</th>
                <th>Scopes</th>
                <th>Created</th>
                <th>Last used</th>
                <th>
                  <span className="sr-only">Actions</span>
                </th>
              </tr>
            </thead>
            <tbody>
              {tokens.map((token) => (
                <tr key={token.id}>
                  <td className="wrap-anywhere font-medium">{token.name}</td>
                  <td className="space-x-1 whitespace-nowrap">
                    {token.scopes.map((scope) => (
                      <Badge key={scope}>{scope}</Badge>
                    ))}
                  </td>
                  <td className="text-muted" title={`By ${token.createdBy ?? "the command line"}`}>
                    <LocalTime timestamp={token.createdAt} precision="day" />
                  </td>
                  <td className="text-muted">
                    {token.lastUsedAt ? <LocalTime timestamp={token.lastUsedAt} /> : "Never"}
                  </td>
                  <td className="text-right">
                    <Button
                      variant="ghost"
                      size="sm"
                      aria-label={`Revoke ${token.name}`}
                      onClick={() => setRevoking(token)}
                    >
                      Revoke
                    </Button>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Card>
      {creating && <NewTokenDialog onClose={() => setCreating(false)} />}
      {revoking && (
        <ConfirmDialog
          title={`Revoke ${revoking.name}?`}
          description="Programs that use it are refused from now on."
          confirmLabel="Revoke"
          busy={revoke.isPending}
          onConfirm={() => revoke.mutate(revoking.id)}
          onClose={() => setRevoking(undefined)}
        />
      )}
    </Section>
  );
}
