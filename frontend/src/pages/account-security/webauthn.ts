/** The browser's passkeys. The server sends and takes their bytes as Base64URL text. */

export type Problem = "address" | "http" | "browser" | "cancelled" | "duplicate" | "server";

export type CreationOptions = Omit<
  PublicKeyCredentialCreationOptions,
  "challenge" | "user" | "excludeCredentials"
> & {
  challenge: string;
  user: { id: string; name: string; displayName: string };
  excludeCredentials?: { type: "public-key"; id: string }[];
};

export type RequestOptions = Omit<PublicKeyCredentialRequestOptions, "challenge"> & {
  challenge: string;
};

/** Why no passkey can work on this page, or null if one can. */
export function obstacle(): Problem | null {
  if (/^([\d.]+|\[.*\])$/.test(location.hostname)) return "address";
  if (!window.isSecureContext) return "http";
  return "PublicKeyCredential" in window ? null : "browser";
}

/** Asks the device for a new passkey, and returns what the server needs of it. */
export async function createPasskey(options: CreationOptions): Promise<string> {
  const publicKey = {
    ...options,
    challenge: toBytes(options.challenge),
    user: { ...options.user, id: toBytes(options.user.id) },
    excludeCredentials: (options.excludeCredentials ?? []).map((key) => ({
      ...key,
      id: toBytes(key.id),
    })),
  };
  const created = (await navigator.credentials.create({ publicKey })) as PublicKeyCredential;
  const { attestationObject } = created.response as AuthenticatorAttestationResponse;
  return serialise(created, { attestationObject });
}

/** Asks the device to answer the server's challenge with one of its passkeys. */
export async function signChallenge(options: RequestOptions): Promise<string> {
  const publicKey = { ...options, challenge: toBytes(options.challenge) };
  const used = (await navigator.credentials.get({ publicKey })) as PublicKeyCredential;
  const { authenticatorData, signature, userHandle } =
    used.response as AuthenticatorAssertionResponse;
  return serialise(used, { authenticatorData, signature, userHandle });
}

function serialise(
  { id, type, response: { clientDataJSON } }: PublicKeyCredential,
  parts: Record<string, ArrayBuffer | null>,
): string {
  const entries = Object.entries({ clientDataJSON, ...parts });
  const response = Object.fromEntries(entries.map(([name, bytes]) => [name, toText(bytes)]));
  return JSON.stringify({ id, rawId: id, type, response });
}

function toBytes(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (char) => char.charCodeAt(0));
}

function toText(bytes: ArrayBuffer | null): string {
  const base64 = btoa(String.fromCharCode(...new Uint8Array(bytes ?? new ArrayBuffer(0))));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
