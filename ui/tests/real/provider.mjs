// A certified OpenID Connect provider on loopback, for the black-box tests. Its own login page takes any name.
import Provider from "oidc-provider";

const [port, redirect, secret] = process.argv.slice(2);

const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [{ client_id: "baton", client_secret: secret, redirect_uris: [redirect] }],
  claims: { profile: ["name"] },
  pkce: { required: () => true },
  findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId, name: accountId }) }),
});
// Its pages would ask another host for a font.
provider.use(async (context, next) => {
  await next();
  if (typeof context.body === "string") context.body = context.body.replace(/@import url\(.*?\);/g, "");
});
provider.listen(Number(port), "127.0.0.1");
