-- No merge touches a never-merge contact, or gives up a donor for a contact that is none.
with merges as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__merge_draft') }}
),

flags as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__flags') }}
)

select
    merges.duplicate_contact_id,
    merges.survivor_contact_id
from merges
left join flags as duplicates on merges.duplicate_key = duplicates.contact_key
left join flags as survivors on merges.survivor_key = survivors.contact_key
where duplicates.is_never_merged
    or survivors.is_never_merged
    or (duplicates.is_donor and not coalesce(survivors.is_donor, false))
