export class Environment {}

export default { fetch: () => Response.json({ status: "healthy" }) };
