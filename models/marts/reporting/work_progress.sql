{{ config(materialized='dedupe_view') }}

with review_queue as (
    select * from {{ ref('contact_dedupe', 'review_queue') }}
),

merge_queue as (
    select * from {{ ref('contact_dedupe', 'publish_dedupe__queue') }}
),

merge_log as (
    select * from {{ ref('contact_dedupe', 'merge_log') }}
),

past_merges as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__2a_past_merges') }}
),

clusters as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'contact_clusters') }}
),

builds as (
    select * from {{ ref('contact_dedupe', 'dedupe_builds') }}
),

decisions as (
    select
        *,
        decided_at >= (select max(builds.started_at) from builds) as is_new
    from {{ ref('contact_dedupe', 'service_dedupe__latest_decisions') }}
),

changed_since_build as (
    select
        contact_id_a,
        contact_id_b,
        case when {{ dbt.bool_or('is_standing') }} then 'decided' else 'open' end as status
    from decisions
    group by contact_id_a, contact_id_b
    having {{ dbt.bool_or('is_new') }}
),

questions as (
    select
        review_queue.contact_id_a,
        review_queue.contact_id_b,
        coalesce(changed.status, review_queue.status) as status
    from review_queue
    left join changed_since_build as changed
        on review_queue.contact_id_a = changed.contact_id_a
            and review_queue.contact_id_b = changed.contact_id_b
),

-- The build knows which decisions have lapsed, and which pair each is on after merges.
as_built as (
    select
        built.decision_id,
        built.decision,
        questions.status as queue_status
    from {{ ref('contact_dedupe', 'int_dedupe__3c_decisions') }} as built
    left join {{ ref('contact_dedupe', 'int_dedupe__9d_outcomes') }} as outcomes
        on built.key_a = outcomes.key_a and built.key_b = outcomes.key_b
    left join questions
        on outcomes.contact_id_a = questions.contact_id_a
            and outcomes.contact_id_b = questions.contact_id_b
),

-- A pair that the queue still asks about is waiting, whatever was said of it.
judged_pairs as (
    select
        {{ contact_dedupe.verdict(
            'case when is_standing then coalesce(as_built.decision, decisions.decision) end'
        ) }} as verdict,
        max(decisions.decided_at) as decided_at,
        {{ dbt.bool_or('decisions.is_new') }} as is_new
    from decisions
    left join as_built on decisions.decision_id = as_built.decision_id
    group by decisions.contact_id_a, decisions.contact_id_b
    having count(case when as_built.queue_status <> 'decided' then 1 end) = 0
),

{% set previously_at %}
    lag(decided_at) over (
        partition by reviewer order by decided_at, {{ contact_dedupe.in_byte_order('decision_id') }}
    )
{% endset %}
gaps as (
    select
        decision,
        decided_at,
        {{ contact_dedupe.seconds_between(previously_at, 'decided_at') }} as seconds_taken
    from decisions
    where is_standing
),

reviews as (
    -- A doubt that a build has seen and has not queued is moot, as after a merge by hand.
    select
        verdict as status,
        decided_at,
        1 as pairs,
        {{ contact_dedupe.as_float('null') }} as seconds_taken
    from judged_pairs
    where verdict in ('same', 'different') or (is_new and verdict in ('unclear', 'disputed'))
    union all
    -- The pace is that of answers. A longer gap is a break, and a shorter one an import.
    select
        decision as status,
        decided_at,
        0 as pairs,
        seconds_taken
    from gaps
    where seconds_taken between 0.2 and 300
),

absent_contacts as (
    select
        stored_ids.contact_id,
        stored_ids.cluster_id,
        row_number() over (partition by stored_ids.contact_id order by stored_ids.build_id desc)
            as recency
    from {{ ref('contact_dedupe', 'dedupe_cluster_ids') }} as stored_ids
    where not exists (
            select 1 from clusters
            where clusters.contact_id = stored_ids.contact_id
        )
),

-- What is known of each duplicate, with the surest source first.
merge_news as (
    select
        {{ contact_dedupe.in_byte_order('duplicate_contact_id') }} as contact_id,
        status,
        logged_at,
        case when status = 'merged' then 1 else 4 end as precedence
    from merge_log
    union all
    select
        {{ contact_dedupe.in_byte_order('contact_id') }} as contact_id,
        'merged' as status,
        null as logged_at,
        2 as precedence
    from past_merges
    union all
    -- No log says why it left the input, but another record of its person is still there.
    select
        {{ contact_dedupe.in_byte_order('contact_id') }} as contact_id,
        'gone' as status,
        null as logged_at,
        3 as precedence
    from absent_contacts
    where recency = 1
        and exists (
            select 1 from clusters
            where clusters.cluster_id = absent_contacts.cluster_id
        )
),

merge_steps as (
    select
        status,
        logged_at,
        row_number() over (
            partition by contact_id order by precedence asc, logged_at desc, status = 'intent' asc
        ) as recency
    from merge_news
),

progress as (
    select
        'review' as task,
        'waiting' as stage,
        status,
        cast(null as date) as done_on,
        count(*) as items,
        cast(null as bigint) as timed_items,
        {{ contact_dedupe.as_float('null') }} as timed_seconds
    from questions
    group by 3
    union all
    select
        'review' as task,
        'done' as stage,
        status,
        cast(decided_at as date) as done_on,
        cast(sum(pairs) as bigint) as items,
        count(seconds_taken) as timed_items,
        {{ contact_dedupe.as_float('sum(seconds_taken)') }} as timed_seconds
    from reviews
    group by 3, 4
    union all
    select
        'merge' as task,
        'waiting' as stage,
        tier as status,
        null as done_on,
        count(*) as items,
        null as timed_items,
        null as timed_seconds
    from merge_queue
    group by 3
    union all
    select
        'merge' as task,
        'done' as stage,
        status,
        cast(logged_at as date) as done_on,
        count(*) as items,
        null as timed_items,
        null as timed_seconds
    from merge_steps
    where recency = 1
    group by 3, 4
)

select * from progress
