"use client";

import { Ellipsis, KeyRound, UserCheck, UserPlus, UserX } from "lucide-react";
import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy-field";
import { Dialog } from "@/components/ui/dialog";
import { Select } from "@/components/ui/form";
import { LocalTime } from "@/components/ui/local-time";
import { Menu, MenuItem } from "@/components/ui/menu";
import { Card, Section } from "@/components/ui/page";
import { useAction } from "@/components/ui/requests";
import { useUser } from "@/components/ui/user";
import {
  changeUserAction,
  inviteAction,
  resetPasswordAction,
  revokeInvitationAction,
} from "@/lib/features/accounts/actions";
import type { listOpenInvitations, UserView } from "@/lib/features/accounts/queries";
import { ROLES, type Role } from "@/lib/server/auth/roles";

const ROLE_NAMES: Record<Role, string> = { reviewer: "Reviewer", manager: "Manager", admin: "Admin" };

interface InvitationLink {
  title: string;
  url: string;
}

function UserRow({
  user: { id, name, email, role, active },
  onLink,
}: {
  user: UserView;
  onLink: (link: InvitationLink) => void;
}) {
  const isSelf = useUser().id === id;
  const change = useAction(changeUserAction, { success: `Updated ${name}` });
  const reset = useAction(resetPasswordAction, {
    onSuccess: (url) => onLink({ title: `New password for ${name}`, url }),
  });
  return (
    <tr>
      <td className="max-w-48 truncate font-medium">{name}</td>
      <td className="max-w-56 truncate text-muted">{email}</td>
      <td className="py-1.5">
        {active ? (
          <Select
            aria-label={`Role of ${name}`}
            value={role}
            disabled={isSelf}
            onChange={({ target }) => change.mutate({ id, role: target.value as Role })}
          >
            {ROLES.map((option) => (
              <option key={option} value={option}>
                {ROLE_NAMES[option]}
              </option>
            ))}
          </Select>
        ) : (
          <Badge>Deactivated</Badge>
        )}
      </td>
      <td className="w-10">
        <Menu trigger={<Button variant="ghost" size="sm" icon={Ellipsis} aria-label={`Actions for ${name}`} />}>
          <MenuItem icon={KeyRound} disabled={!active} onSelect={() => reset.mutate(email)}>
            Reset password
          </MenuItem>
          <MenuItem
            icon={active ? UserX : UserCheck}
            danger={active}
            disabled={isSelf}
            onSelect={() => change.mutate({ id, active: !active })}
          >
            {active ? "Deactivate" : "Reactivate"}
          </MenuItem>
        </Menu>
      </td>
    </tr>
  );
}

export function UsersScreen({
  users,
  invitations,
}: {
  users: UserView[];
  invitations: ReturnType<typeof listOpenInvitations>;
}) {
  const [link, setLink] = useState<InvitationLink>();
  const invite = useAction(inviteAction, { onSuccess: (url, role) => setLink({ title: `Invite one ${role}`, url }) });
  const revoke = useAction(revokeInvitationAction);

  return (
    <>
      <Section
        title="People"
        description="Reviewers upload, listen and label. Managers also assign, calibrate, set thresholds and delete. Admins also manage people, providers and tokens. A deactivated person's labels are kept."
        actions={
          <Menu
            trigger={
              <Button variant="primary" icon={UserPlus}>
                Invite
              </Button>
            }
          >
            {ROLES.map((role) => (
              <MenuItem key={role} onSelect={() => invite.mutate(role)}>
                {ROLE_NAMES[role]}
              </MenuItem>
            ))}
          </Menu>
        }
      >
        <Card flush>
          <table className="data-table">
            <thead>
              <tr>
                <th>Name</th>
                <th>Email</th>
                <th colSpan={2}>Role</th>
              </tr>
            </thead>
            <tbody>
              {users.map((user) => (
                <UserRow key={user.id} user={user} onLink={setLink} />
              ))}
            </tbody>
          </table>
        </Card>
      </Section>
      {invitations.length > 0 && (
        <Section title="Open invitations">
          <Card flush className="divide-y">
            {invitations.map(({ id, role, expiresAt }) => (
              <p key={id} className="flex h-10 items-center gap-3 px-3">
                <span className="font-medium">{ROLE_NAMES[role]}</span>
                <span className="flex-1 text-muted">
                  until <LocalTime timestamp={expiresAt} />
                </span>
                <Button size="sm" onClick={() => revoke.mutate(id)}>
                  Revoke
                </Button>
              </p>
            ))}
          </Card>
        </Section>
      )}
      {link && (
        <Dialog
          title={link.title}
          description="Send them this link. It works once, for seven days, and is not shown again."
          onClose={() => setLink(undefined)}
        >
          <CopyField label="Link" value={link.url} />
        </Dialog>
      )}
    </>
  );
}
