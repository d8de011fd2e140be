// What a text says instead, on a team's server. Each key is the usual one.
export const onServer = {
  errors: {
    no_keyring: "The server cannot keep secrets",
  },
  kit: {
    holdSecretHint:
      "Its operator has to set the right BATON_MASTER_KEY. Until then, it can be held in memory until the server stops.",
  },
  imports: {
    connectHint: "For better categories, summaries and drafts. Until then, nothing leaves the server.",
  },
  learning: {
    modelHint: "Lets Baton understand rewordings, in triage and in search. It is 480 MB and runs on the server.",
  },
  models: {
    providersHint: "Any server that speaks OpenAI's API. Keys are kept encrypted on Baton's server.",
    headersHint: "One a line. Their values are kept encrypted.",
    local: "On Baton's server",
    timeoutHint: "The longest silence. If empty, 30, or 120 on Baton's server itself.",
    environment: "The server's OPENAI_BASE_URL makes {{host}} the default.",
  },
  people: {
    add: "Invite someone",
    lock: "Sign out",
    removeHint:
      "They are signed out of this workspace at once, and their API tokens for it end. Their notes and chats stay.",
  },
  settings: {
    dataFolder: "Server",
    dataFolderHint: "Where this desk's data lies.",
    computersZone: "The server's ({{name}})",
  },
  sources: {
    hint: "The server fetches mail as it comes, and the rest every minute. Passwords and tokens are kept encrypted there.",
    clientHint: "A public client whose redirect URL is {{server}}/api/oauth/callback.",
    oauth: {
      flows: { browser: "A person, in a browser" },
      register: {
        microsoft: "Of an Entra app with the web redirect URI {{server}}/api/oauth/callback.",
        google:
          "Of a Google Cloud client of the type “Web application”, with the redirect URI {{server}}/api/oauth/callback.",
        other: "Of an app that may redirect to {{server}}/api/oauth/callback.",
      },
    },
  },
  studio: {
    tool: {
      pairsHint: "One “name: value” a line. {{example}} is filled in from the workspace's secrets.",
    },
  },
  tools: {
    secretsHint: "Kept encrypted on the server. A tool names one as {{example}}.",
    removeSecretHint: "It is erased, and tools that name it fail.",
  },
  upkeep: {
    flows: "What leaves the server",
    backupsHint:
      "A backup holds every workspace, so only the server's operator makes and restores one, on its command line.",
    doctorHint: "Tries the database, the master key, the provider and each source.",
  },
  composer: { notePlaceholder: "Only your team sees this. Type @ to mention someone" },
};
