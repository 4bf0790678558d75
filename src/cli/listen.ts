import type { DeliveryReport } from "../sdk/listen.ts";
import { withServer } from "./connect.ts";
import type { ServerOptions } from "./options.ts";
import { printNotice } from "./output.ts";

interface ListenCommandOptions extends ServerOptions {
  env: string;
  forwardTo: string;
  service?: string;
  secret?: string;
  maxRetryDelay?: number;
}

/** Forwards an environment's events until it ends or the user interrupts, and prints a line for each attempt. */
export async function listenToEvents(options: ListenCommandOptions): Promise<void> {
  const { env, forwardTo, service, secret, maxRetryDelay } = options;
  await withServer({ ...options, readOnly: true }, async (client) => {
    const listener = await client.listen(env, {
      forwardTo,
      service,
      secret,
      maxRetryDelayMs: maxRetryDelay && maxRetryDelay * 1000,
      onAttempt: (report) => console.log(formatReport(report)),
    });
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => listener.close().catch(() => undefined));
    printNotice(`Forwarding events to ${forwardTo}`);
    await listener.closed;
  });
}

function formatReport({ event, retryCount, status, failure, willRetry }: DeliveryReport): string {
  const outcome = status ?? (failure === "timeout" ? "timeout" : "connection failed");
  const notes = [retryCount > 0 && `retry ${retryCount}`, failure && !willRetry && "not delivered"].filter(Boolean);
  return [`${event.sequence} ${event.service} ${event.type}: ${outcome}`, ...notes].join(", ");
}
