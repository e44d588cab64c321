// Keeps what a console would show as an error, through reloads, where a test can read it.
{
  const record = (text) => {
    sessionStorage.errors = JSON.stringify([...JSON.parse(sessionStorage.errors ?? "[]"), text]);
  };
  console.error = (...parts) => record(parts.join(" "));
  // Captured, to hear also of files that fail to load.
  const failure = ({ message, target }) => message ?? `failed: ${target.src ?? target.href}`;
  addEventListener("error", (event) => record(failure(event)), true);
  addEventListener("unhandledrejection", ({ reason }) => record(String(reason)));
  addEventListener("securitypolicyviolation", (event) => record(`blocked: ${event.blockedURI}`));
}
