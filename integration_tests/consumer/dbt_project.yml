# A project that installs the package, with habits that could get in its way.
name: consumer
profile: contact_dedupe

flags:
  send_anonymous_usage_stats: false

vars:
  dedupe:
    contacts:
      model: stg_contacts
      columns: {contact_id: id, first_name: given_name, last_name: family_name}
    donors: {source: [crm, donors]}
    never_merge: {source: [crm, never_merge]}
    opt_outs: {source: [crm, opt_outs]}

models:
  +schema: crm
  +post-hook: "insert into raw.built values ('{{ this.identifier }}')"
  consumer:
    +materialized: table
    legacy:
      +schema: legacy
