//! Black-box tests: the command line as a process, the API as the window calls it, and the real window.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]
#![recursion_limit = "512"]

mod studio;
pub mod support;

mod access;
mod audience;
mod background;
mod call_roles;
mod chats;
mod command_roles;
mod day;
mod evals;
mod exports;
mod faults;
mod figures;
mod first_day;
mod forgetting;
mod kept_sums;
mod knowledge;
mod learning;
mod mail;
mod mail_arrivals;
mod mail_faults;
mod mail_oauth;
mod monitoring;
mod nothing_lost;
mod once;
mod postgres;
mod provider_form;
mod providers;
mod recovery;
mod server;
mod shipped_names;
mod slow_servers;
mod stateful;
mod surroundings;
mod teams;
mod tools;
mod triage;
mod true_screens;
mod upkeep;
mod vendors;
mod window_access;
mod window_basics;
mod window_chinese;
mod window_focus;
mod window_journeys;
mod window_keyboard;
mod window_names;
mod window_typing;
mod zendesk;
