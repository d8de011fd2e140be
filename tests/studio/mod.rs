//! What an engineer can set in a team, and try in the studio.

mod chats;
mod photos;
mod python;
mod team_keys;
mod ticket_trial;
mod window;
