// The English catalogue defines the keys. Import only the type: messages load with the page and the bundles.
import activities from "./en/activities.json" with { type: "json" };
import check from "./en/check.json" with { type: "json" };
import connection from "./en/connection.json" with { type: "json" };
import files from "./en/files.json" with { type: "json" };
import host from "./en/host.json" with { type: "json" };
import imports from "./en/imports.json" with { type: "json" };
import jobs from "./en/jobs.json" with { type: "json" };
import player from "./en/player.json" with { type: "json" };
import projector from "./en/projector.json" with { type: "json" };

export type MessageKey = keyof (
  & typeof activities
  & typeof check
  & typeof connection
  & typeof files
  & typeof host
  & typeof imports
  & typeof jobs
  & typeof player
  & typeof projector
);
