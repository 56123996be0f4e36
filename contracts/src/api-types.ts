// Generated from ../openapi.json by `npm run generate`. Do not edit.
export interface paths {
    "/v1/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Say whose this key is, and what it may do */
        get: operations["KeysController_me"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a store's keys, revoked ones too, oldest first */
        get: operations["KeysController_list"];
        put?: never;
        /**
         * Issue a key to a user, or to a program with a name and a role
         * @description Only this reply has the `secret`. In a replay it is null: revoke that key, and issue another.
         */
        post: operations["KeysController_issue"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/keys/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke a key. A repeat changes nothing */
        delete: operations["KeysController_revoke"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/keys/{id}/verify": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Confirm that an invited key is in the hands of the person it names. A repeat changes nothing
         * @description Its holder and their inviter can then approve each other's refunds.
         */
        post: operations["KeysController_verify"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/users": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a store's users, removed ones too, oldest first */
        get: operations["UsersController_list"];
        put?: never;
        /** Add a person, who can then be invited */
        post: operations["UsersController_add"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/users/{id}/role": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Update a user's role and its limits, for all of their keys
         * @description A field that is left out keeps its value, and `null` resets one. A stale `version` gets 409.
         */
        put: operations["UsersController_setRole"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/users/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Remove a user, and revoke their keys. A repeat changes nothing */
        delete: operations["UsersController_remove"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/users/{id}/invitation": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Make a link with which a user gets a key that nobody else sees
         * @description It works once, within 3 days, and replaces the user's earlier link.
         */
        post: operations["InvitationsController_invite"];
        /** Withdraw a user's invitation. A repeat changes nothing */
        delete: operations["InvitationsController_withdraw"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/invitations/accept": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Accept an invitation, and get your key
         * @description Only this reply has the `secret`. Your other keys are revoked, since others may have seen them.
         */
        post: operations["InvitationsController_accept"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/session": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sign a browser in, with a cookie
         * @description Needs `X-Requested-With: sanad`. After 10 failures from an address in 300 s, further ones get 429. A valid key always signs in.
         */
        post: operations["SessionsController_signIn"];
        /** Sign a browser out */
        delete: operations["SessionsController_signOut"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sign-in-links": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make a link that signs a browser in as this key, once, within an hour */
        post: operations["SessionsController_link"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/explanation": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Explain an order: what happened, who said so, what is pending, and what is safe to do next
         * @description `gaps` names each service that did not answer. A name that several orders have gets a 409 with `candidates`.
         */
        get: operations["explanation"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/status": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Each service's readiness, outbox, lag, dead letters, jobs and findings */
        get: operations["status"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/republication": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See how far the last republication has come */
        get: operations["RepublicationController_read"];
        put?: never;
        /**
         * Have the store and all its orders, balances, reservations, shipments and book entries published again
         * @description Each takes a new version, with `republished: true`. One runs at a time.
         */
        post: operations["RepublicationController_start"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/erasure": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See how far a store's erasure has come */
        get: operations["ErasureController_read"];
        /**
         * Delete all that Sanad holds of a store, and take no more
         * @description It cannot be undone, and changes nothing in Salla.
         */
        put: operations["ErasureController_erase"];
        post?: never;
        /** Let an erased store be connected again, from nothing */
        delete: operations["ErasureController_lift"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/recovery": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See what waits for a person after a restore or a failover */
        get: operations["RecoveryController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/recovery/nothing-lost": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Say that a failover or a move of the database lost nothing, and undo every pause that it caused
         * @description A repeat changes nothing, and finishes one that was cut short.
         */
        post: operations["RecoveryController_dismiss"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/restore-confirmation": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Let a restored store's keys and webhooks work again
         * @description First repeat each erasure, revocation and change of role that was made in the lost time.
         */
        post: operations["RecoveryController_confirm"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/stock/count-files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Count stock from a file
         * @description As `POST stock/counts`. Each difference also has its `row` in the file, and `file` says which sheets and columns were read.
         */
        post: operations["FilesController_countFile"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/cod/statement-files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Import a carrier's statement from a file
         * @description As `POST cod/statements`. `file` says which sheets and columns were read.
         */
        post: operations["FilesController_statementFile"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the stores */
        get: operations["StoresController_list"];
        put?: never;
        /** Add a store */
        post: operations["StoresController_add"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a store */
        get: operations["StoresController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Change a store's name, time zone, stock owner or switches
         * @description A field that is left out keeps its value, and `null` resets one. A stale `version` gets 409. A preview gives the `store` as it would be, and the `effects` that would follow.
         */
        patch: operations["StoresController_change"];
        trace?: never;
    };
    "/v1/stores/{store}/locations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Add a place that holds stock and is not a Salla branch */
        post: operations["StoresController_addLocation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Give a store new tokens */
        put: operations["StoresController_replaceTokens"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Test a store's scopes, its subscriptions and Sanad's assumptions, by reads alone */
        get: operations["CheckController_check"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/statuses": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a store's order statuses, as Salla has them now */
        get: operations["CheckController_statuses"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/subscriptions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Add Sanad's missing webhook subscriptions, and sign its unsigned ones */
        post: operations["CheckController_subscribe"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/status-map": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a store's status map */
        get: operations["StatusMapController_read"];
        /**
         * Update a store's status map. A status in no list has its usual meaning
         * @description A field that is left out keeps its value, and `null` resets one. A stale `version` gets 409.
         */
        put: operations["StatusMapController_update"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a store's orders, newest first */
        get: operations["OrdersController_list"];
        put?: never;
        /**
         * Place an order from another channel
         * @description Nothing is promised until its commercial state is `confirmed`.
         */
        post: operations["PlacementController_place"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/placement": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read an order's placement: its steps, what it waits on, and the allowed actions */
        get: operations["PlacementController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Resume a placement that is on hold, or retry a failed step */
        post: operations["PlacementController_resume"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/placement": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See how many orders wait, and whether inventory and the providers answer */
        get: operations["PlacementController_status"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/placement-policy": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a store's policy for orders from other channels */
        get: operations["PlacementController_policy"];
        /**
         * Update the placement policy, for the orders that follow
         * @description A field that is left out keeps its value, and `null` resets one. A stale `version` gets 409.
         */
        put: operations["PlacementController_updatePolicy"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/payments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read an order's journal, its totals, and what has been asked of providers and of Salla */
        get: operations["JournalController_read"];
        put?: never;
        /** Record a bank transfer, or another payment that Sanad did not ask for */
        post: operations["JournalController_record"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/payments/{entry}/reversal": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Take back an entry that is wrong, by adding its reversal. It moves no money */
        post: operations["JournalController_reverse"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/payments/{entry}/restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Book again an entry that was reversed by mistake */
        post: operations["JournalController_restore"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/payment-providers/{provider}/commands": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the commands that a provider has yet to answer, oldest first */
        get: operations["ProvidersController_commands"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/payment-providers/{provider}/reports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Say what became of operations. A repeat changes nothing */
        post: operations["ProvidersController_report"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/commands": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List which commands an order allows now, and why it does not allow the others */
        get: operations["CommandsController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/handling": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read an order's holds, fulfillments, reships, returns and requests */
        get: operations["CommandsController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/address-change": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Change an order's address
         * @description The last of `requests` is `pending`, then `accepted`, `fulfillment_recreated` or `rejected`.
         */
        post: operations["CommandsController_changeAddress"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/reships/{part}/withdraw": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Withdraw the unshipped part of a reship */
        post: operations["CommandsController_withdrawReship"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/requests/{part}/withdraw": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Withdraw a cancel or an address change that has not been sent to Salla */
        post: operations["CommandsController_withdrawRequest"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/requests/{part}/review": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Say whether Salla has applied a request whose outcome is unknown */
        post: operations["CommandsController_review"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/command-policy": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read whether addresses can be changed, and which refunds need a second person */
        get: operations["CommandPolicyController_read"];
        /**
         * Update the command policy
         * @description A field that is left out keeps its value, and `null` resets one. A stale `version` gets 409.
         */
        put: operations["CommandPolicyController_update"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/hold": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Hold
         * @description Keeps the order from the warehouse, and stops a warehouse that has it. Nothing changes in Salla.
         */
        post: operations["CommandsController_hold"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/release": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Release the hold
         * @description Lifts a hold. A short pick or a refused label is then tried again.
         */
        post: operations["CommandsController_release"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/fulfill": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send to the warehouse
         * @description The warehouse picks and ships the order. Check first that nobody is shipping it by hand.
         */
        post: operations["CommandsController_fulfill"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel the order
         * @description Stops the warehouse, and then cancels the order. A Salla order is not refunded by this; another channel's card payment is.
         */
        post: operations["CommandsController_cancel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/reships": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ship again
         * @description Sends shipped units again at no charge, and takes them from stock.
         */
        post: operations["CommandsController_reship"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/refunds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Refund an amount or some units, or record a refund that has been paid */
        post: operations["RefundsController_refund"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/refunds/{id}/approve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Approve another person's refund that is above the store's threshold */
        post: operations["RefundsController_approve"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/refunds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the refunds that were asked of Sanad or recorded in it, newest first */
        get: operations["RefundsController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/refunds/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a refund */
        get: operations["RefundsController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/refunds/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Withdraw a refund that awaits approval, is left to record, or has not been sent to Salla */
        post: operations["RefundsController_cancel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/refunds/{id}/review": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Say what became of a refund whose outcome is unknown */
        post: operations["RefundsController_reviewRefund"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/payment-operations/{id}/review": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Say what became of an authorization, capture or void whose outcome is unknown */
        post: operations["RefundsController_review"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/cod": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the orders that are paid at the door, oldest first */
        get: operations["CodController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/cod/carriers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Add up the cash that is due, collected and remitted, by carrier and currency
         * @description `collected` is what the carrier still holds, and `overdue` is a part of it. `remitted` is of the orders of the last 30 days.
         */
        get: operations["CodController_carriers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/cod/policy": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a store's policy for cash on delivery */
        get: operations["CodController_policy"];
        /**
         * Update the cash-on-delivery policy
         * @description A field that is left out keeps its value, and `null` resets one. A stale `version` gets 409.
         */
        put: operations["CodController_updatePolicy"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/cod/statements": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the statements, newest first */
        get: operations["StatementsController_list"];
        put?: never;
        /**
         * Import a carrier's statement, which is then matched by waybill
         * @description The same lines again, in any order, give the same statement. Only those that matched no order paid on delivery are tried again.
         */
        post: operations["StatementsController_import"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/cod/statements/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read what its lines came to */
        get: operations["StatementsController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/cod/statements/{id}/lines": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List its lines */
        get: operations["StatementsController_lines"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/cod/statements/{id}/missing": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List what its carriers collected before its last parcel, and have yet to remit any of */
        get: operations["StatementsController_missing"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/warehouses/{location}/commands": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the commands that a warehouse has yet to answer, oldest first
         * @description A fulfillment order has one at most: its newest.
         */
        get: operations["WarehousesController_commands"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/warehouses/{location}/reports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Report on fulfillment orders. Repeats, and any order of arrival, end alike */
        post: operations["WarehousesController_report"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/fulfillments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List fulfillment orders, newest first */
        get: operations["FulfillmentsController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/fulfillments/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a fulfillment order */
        get: operations["FulfillmentsController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/fulfillments/{id}/override": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Rule on what a warehouse reported beyond its allowance, or answer a stop for it */
        post: operations["FulfillmentsController_override"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/fulfillment": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See what waits for each location, and whether it and the carrier answer */
        get: operations["FulfillmentsController_status"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/fulfillment-policy": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a store's policy for its warehouses */
        get: operations["FulfillmentsController_policy"];
        /**
         * Update the fulfillment policy
         * @description A field that is left out keeps its value, and `null` resets one. A stale `version` gets 409.
         */
        put: operations["FulfillmentsController_updatePolicy"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/returns": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Open a return. Without `lines`, for all that has left and is in no other */
        post: operations["ReturnsController_open"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/returns": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List returns, newest first */
        get: operations["ReturnsController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/returns/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a return, with what is due for it and what may be done */
        get: operations["ReturnsController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/returns/{id}/approve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Approve it */
        post: operations["ReturnsController_approve"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/returns/{id}/reject": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Reject it */
        post: operations["ReturnsController_reject"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/returns/{id}/withdraw": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Withdraw one of which nothing has arrived */
        post: operations["ReturnsController_withdraw"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/returns/{id}/receive": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Say what has arrived so far, or correct that. Without `lines`, all of it */
        post: operations["ReturnsController_receive"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/returns/{id}/inspect": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Restock or write off the units that have arrived */
        post: operations["ReturnsController_inspect"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/returns/{id}/settle": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Refund or replace the units that have arrived, and close it */
        post: operations["ReturnsController_settle"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/relocations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Move an order's stock to another branch
         * @description The relocation starts as `prepared` and runs in the background. Without `items`, everything at the source moves. A known key gives 200.
         */
        post: operations["RelocationsController_relocate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/relocations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a store's relocations, newest first */
        get: operations["RelocationsController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/relocations/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a relocation, with its evidence, acknowledgements and next actions */
        get: operations["RelocationsController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/relocations/{id}/ledger": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a relocation's snapshots, requests, replies and decisions, oldest first */
        get: operations["RelocationsController_ledger"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/relocations/acknowledgements": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Acknowledge that a system has booked a relocation. A repeat changes nothing */
        post: operations["AcknowledgementsController_byApi"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/relocations/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Cancel a relocation that has not been sent */
        post: operations["RelocationsController_cancel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/relocations/{id}/review": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Record whether an unconfirmed relocation moved the units */
        post: operations["RelocationsController_review"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/relocations/{id}/close": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Close a reviewed relocation */
        post: operations["RelocationsController_close"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/relocations/{id}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Close a relocation that did not move the units, and start a new one */
        post: operations["RelocationsController_retry"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/relocations/{id}/compensate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Start a linked relocation that moves the units back */
        post: operations["RelocationsController_compensate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/destinations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Rank the branches that an order could move to, with reasons */
        get: operations["DestinationsController_rank"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/drains": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Move a branch's open orders to the best other branches, oldest first
         * @description Each move is its own relocation. Orders with an unsettled relocation are skipped, so a repeat is safe.
         */
        post: operations["DrainsController_drain"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/relocation-policy": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a store's policy for relocations */
        get: operations["RelocationPolicyController_read"];
        /**
         * Update the relocation policy
         * @description A field that is left out keeps its value, and `null` resets one. A stale `version` gets 409.
         */
        put: operations["RelocationPolicyController_update"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/erasures": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Erase a customer's name, phone, e-mail and addresses from the orders placed so far
         * @description Lines, money and stock stay. A repeat is harmless, and finishes one that was cut short.
         */
        post: operations["ErasuresController_erase"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read an order. Its customer, receiver and address need `contacts.read`
         * @description One that is not `complete` is returned as it is, and then read from Salla.
         */
        get: operations["OrdersController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List an order's audit trail, oldest first: who did or reported what, and what changed */
        get: operations["OrdersController_audit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/exports/orders": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the orders that were placed in a period, oldest first, with their references and without their lines
         * @description `customer_name` is null without `contacts.read`.
         */
        get: operations["ExportsController_orders"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/exports/labels": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List only the customer names and references of the orders that were placed in a period, oldest first
         * @description No event carries them. `customer_name` is null without `contacts.read`.
         */
        get: operations["ExportsController_labels"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/exports/histories": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List a store's orders by id, each with its times and its whole journal
         * @description It has the same content as each order's events so far. Reading it publishes nothing.
         */
        get: operations["ExportsController_histories"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/references": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Find the orders, shipments and refunds that another system knows by this id */
        get: operations["ReferencesController_search"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{subject}/references": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the order's references in other systems */
        get: operations["orderReferences"];
        put?: never;
        /** Add a reference to the order. A repeat changes nothing */
        post: operations["orderAddReference"];
        /** Remove a reference from the order */
        delete: operations["orderRemoveReference"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/shipments/{subject}/references": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the shipment's references in other systems */
        get: operations["shipmentReferences"];
        put?: never;
        /** Add a reference to the shipment. A repeat changes nothing */
        post: operations["shipmentAddReference"];
        /** Remove a reference from the shipment */
        delete: operations["shipmentRemoveReference"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/refunds/{subject}/references": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the refund's references in other systems */
        get: operations["refundReferences"];
        put?: never;
        /** Add a reference to the refund. A repeat changes nothing */
        post: operations["refundAddReference"];
        /** Remove a reference from the refund */
        delete: operations["refundRemoveReference"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/systems": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the systems that must acknowledge a store's relocations, and perhaps its orders */
        get: operations["SystemsController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/systems/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Register a system, or update it. It is expected to acknowledge each relocation from now on
         * @description A field that is left out keeps its value, and `null` resets one. A stale `version` gets 409.
         */
        put: operations["SystemsController_register"];
        post?: never;
        /** Unregister a system. Its past acknowledgements are kept */
        delete: operations["SystemsController_remove"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/acknowledgements": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Acknowledge that a system has booked orders, each up to a version. A repeat changes nothing */
        post: operations["BookingsController_acknowledge"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/backfills": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a store's backfills, newest first */
        get: operations["BackfillsController_list"];
        put?: never;
        /**
         * Read a store's past orders from Salla
         * @description If one with the same days and details is running, you get that one. `state` is `completed` once it is proven.
         */
        post: operations["BackfillsController_start"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/backfills/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a backfill's progress and proof */
        get: operations["BackfillsController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/backfills/{id}/pause": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Pause a backfill, and with it the reading of the store's old orders' details */
        post: operations["BackfillsController_pause"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/backfills/{id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Resume a backfill. The window that it was in starts again */
        post: operations["BackfillsController_resume"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/backfills/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel a backfill
         * @description What it has read stays. The store's pending details are dropped, unless another backfill is running. One that has ended keeps its state, and loses its finding.
         */
        post: operations["BackfillsController_cancel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/orders/{id}/refresh": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Read an order from Salla now
         * @description `outcome` is `read`, `missing` if Salla has no such order, or `unreadable`. The order follows a moment later.
         */
        post: operations["RefreshController_refresh"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/sync": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Say whether Sanad's orders are known to be Salla's
         * @description `state` is `in_sync`, `unreadable`, `reading_history`, `behind` or `unproven`.
         */
        get: operations["SyncController_sync"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/stock/items/{item}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read an item's labels, kind and components */
        get: operations["ItemsController_read"];
        /**
         * Add or update an item
         * @description A field that is left out keeps its value, and `null` resets one. A stale `version` gets 409. Lines that are matched already keep their components.
         */
        put: operations["ItemsController_describe"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/stock/policy": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a version of a store's stock policy */
        get: operations["PolicyController_read"];
        /**
         * Update the stock policy, and apply it to every balance
         * @description A field that is left out keeps its value, and `null` resets one. A stale `version` gets 409.
         */
        put: operations["PolicyController_update"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/stock": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List balances, now or as of a past moment */
        get: operations["LevelsController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/stock/differences": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the balances that differ from Salla's, or are short */
        get: operations["LevelsController_differences"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/stock/holds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the orders and reservations that hold a balance
         * @description `short` is the part that stock does not cover. It is null for a past moment.
         */
        get: operations["LevelsController_holds"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/reservations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Reserve every line, or none. 409 names what is short */
        post: operations["ReservationsController_reserve"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/reservations/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a reservation */
        get: operations["ReservationsController_read"];
        /** Reserve under an id of your own, or edit the basket */
        put: operations["ReservationsController_revise"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/reservations/{id}/extend": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Extend a reservation. Its expiry never moves earlier */
        post: operations["ReservationsController_extend"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/reservations/{id}/release": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Release the units of a reservation that have not shipped
         * @description An unknown id is recorded as released, so that a late request to reserve it holds nothing.
         */
        post: operations["ReservationsController_release"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/reservations/{id}/{step}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Allocate, pick, ship or return reserved units
         * @description Each quantity is that line's total so far. Without `lines`, all of it.
         */
        post: operations["ReservationsController_advance"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/stock/unmatched": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the orders with a line whose item or location is not known */
        get: operations["OrderStockController_unmatched"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/stock/orders/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read what an order holds and has shipped, and how each line was matched */
        get: operations["OrderStockController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/stock/orders/{id}/lines/{line}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Map an order line to an item, a location or both
         * @description The item is remembered for every line with the same SKU and name.
         */
        put: operations["OrderStockController_map"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/stock/movements": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List an item's movements by location, newest first */
        get: operations["MovementsController_list"];
        put?: never;
        /** Record a movement. 409 if it would oversell */
        post: operations["MovementsController_move"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/stock/transfers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Move units from one location to another, as two movements or none */
        post: operations["MovementsController_transfer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/stock/counts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the counts, newest first */
        get: operations["CountsController_list"];
        put?: never;
        /**
         * Submit a stock count: the quantities on hand at a given time
         * @description `state` is `applied`, `held` for review, or `compared` where Salla owns the stock.
         */
        post: operations["CountsController_send"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/stock/counts/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a count, with the lines that differed */
        get: operations["CountsController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/stock/counts/{id}/{verdict}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Approve or reject a count that is held */
        post: operations["CountsController_review"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/stock/sweep": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Read Salla's quantities now
         * @description `swept_at` is the start of the last sweep that went through.
         */
        post: operations["SallaStockController_sweep"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/stock/anchor": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Take Salla's last quantities as the truth. Only differences are written */
        post: operations["SallaStockController_anchor"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/stock/pushes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the pushes to Salla with their evidence, newest first */
        get: operations["PushesController_list"];
        put?: never;
        /** Take the ledger as the truth, and push each reported difference to Salla */
        post: operations["SallaStockController_push"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/stock/reconciliations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Check the sums, the chain and the reserved totals. It repairs nothing */
        post: operations["ReconciliationsController_start"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/stock/reconciliations/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a reconciliation. `breaks` is null until it has finished */
        get: operations["ReconciliationsController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/stock/reconciliations/{id}/breaks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the breaks that a reconciliation found */
        get: operations["ReconciliationsController_breaks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/shipping/policy": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a store's policy for labels and custody evidence */
        get: operations["ShippingPolicyController_read"];
        /**
         * Update the shipping policy
         * @description A field that is left out keeps its value, and `null` resets one. A stale `version` gets 409.
         */
        put: operations["ShippingPolicyController_update"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/shipments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a store's shipments, newest first */
        get: operations["ShipmentsController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/shipments/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read one, with its conflicts and how far its times have got to Salla */
        get: operations["ShipmentsController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/shipments/{id}/corrections": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Correct the pickup or delivery time. Once reviewed, it outranks every other source
         * @description A time that breaks the rules for observations gets 422. `correction.used` says whether the time now stands.
         */
        post: operations["ShipmentActionsController_correct"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/shipments/{id}/observations/{observation}/review": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Uphold an observation, so that it stands, or reject it. The last review of it counts */
        post: operations["ShipmentActionsController_review"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/shipments/{id}/sync": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send Salla the times that it lacks, whatever the switch says, and in place of any that it has */
        post: operations["ShipmentActionsController_sync"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/shipments/{id}/refresh": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Read it from Salla now, with its tracking history */
        post: operations["ShipmentActionsController_refresh"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/shipments/{id}/evidence": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a shipment's observations with their verdicts, its reviews, and its commands to Salla */
        get: operations["EvidenceController_evidence"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/shipments/{id}/document": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The same as a page to print and send to a carrier. It has no customer's details */
        get: operations["EvidenceController_document"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/shipments/{id}/observations/{observation}/payload": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the bytes that an observation came in. They may hold a customer's details */
        get: operations["EvidenceController_payload"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/shipments/{id}/observations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Say what happened to a shipment
         * @description `state` is `accepted`, `quarantined`, `ignored`, or `waiting` until Sanad knows the shipment.
         */
        post: operations["ObservationsController_observe"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/shipping/observations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** The same for many parcels, each named by its id or its waybill */
        post: operations["ObservationsController_observeMany"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/shipping/manifests": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Say that the warehouse handed these parcels to their carrier */
        post: operations["ObservationsController_handOver"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/shipping/waiting": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the observations that wait for their shipment, newest first */
        get: operations["ObservationsController_waiting"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/shipping/measures": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** How pickups stand, over the shipments of the last 30 days */
        get: operations["MeasuresController_measures"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/shipping/handoffs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The time from ready to picked up, by carrier and branch, for the pickups of a period */
        get: operations["MeasuresController_handoffs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/carriers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a store's carriers */
        get: operations["CarriersController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/carriers/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Register a carrier, or update it. What it has sent is then read by the new terms
         * @description A field that is left out keeps its value, and `null` resets one. A stale `version` gets 409. With `version: 0`, the carrier must be new.
         */
        put: operations["CarriersController_register"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/carriers/{id}/secret": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Accept no more webhooks from one. Its terms stay, since its observations are read by them */
        delete: operations["CarriersController_revoke"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/carriers/{id}/address": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get the path that the carrier posts to, on the ingress port
         * @description With the check `url`, the path holds the secret.
         */
        get: operations["CarriersController_address"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/carriers/{id}/trial": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Show how a sample payload would be read. It changes nothing */
        post: operations["CarriersController_trial"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/carriers/{id}/unread": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List its webhooks that could not be read, newest first, with their bodies */
        get: operations["CarriersController_unread"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/shipping/parcels/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the state of a parcel's label. Its `url` needs `contacts.read` */
        get: operations["ParcelsController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/shipping/parcels/{id}/review": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Say whether Salla issued a label that is overdue */
        post: operations["ParcelsController_review"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/discrepancies": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List discrepancies, newest first: the open ones by default */
        get: operations["discrepanciesOfStore"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/discrepancies/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a discrepancy with its history */
        get: operations["discrepancyOfStore"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/discrepancies/{id}/fix": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Apply a discrepancy's proposed fix
         * @description Sanad checks the discrepancy again first. If it has changed, the 409 has the new facts as `current`. It closes once the difference is gone.
         */
        post: operations["fixOfStore"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/discrepancies/{id}/accept": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Accept a discrepancy. It reopens if its facts change */
        post: operations["acceptOfStore"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/discrepancies/{id}/assign": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Assign or unassign a discrepancy */
        post: operations["assignOfStore"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/discrepancies/{id}/comment": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Comment on a discrepancy */
        post: operations["commentOfStore"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/discrepancies/causes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the open discrepancies by cause, most serious first */
        get: operations["causesOfStore"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/discrepancies/causes/{cause}/fix": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Fix all open discrepancies of a cause
         * @description Ask with `?preview=true` first, and then send its `preview_id` until nothing is `remaining`.
         */
        post: operations["fixCauseOfStore"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/discrepancies/causes/{cause}/accept": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Accept all open discrepancies of a cause
         * @description Ask with `?preview=true` first, and then send its `preview_id` until nothing is `remaining`.
         */
        post: operations["acceptCauseOfStore"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/discrepancies/causes/{cause}/assign": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Assign all open discrepancies of a cause
         * @description Ask with `?preview=true` first, and then send its `preview_id` until nothing is `remaining`.
         */
        post: operations["assignCauseOfStore"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/discrepancies/causes/{cause}/comment": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Comment on all open discrepancies of a cause
         * @description Ask with `?preview=true` first, and then send its `preview_id` until nothing is `remaining`.
         */
        post: operations["commentOnCauseOfStore"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/discrepancies": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List discrepancies, newest first: the open ones by default */
        get: operations["discrepanciesOfAll"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/discrepancies/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a discrepancy with its history */
        get: operations["discrepancyOfAll"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/discrepancies/{id}/fix": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Apply a discrepancy's proposed fix
         * @description Sanad checks the discrepancy again first. If it has changed, the 409 has the new facts as `current`. It closes once the difference is gone.
         */
        post: operations["fixOfAll"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/discrepancies/{id}/accept": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Accept a discrepancy. It reopens if its facts change */
        post: operations["acceptOfAll"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/discrepancies/{id}/assign": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Assign or unassign a discrepancy */
        post: operations["assignOfAll"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/discrepancies/{id}/comment": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Comment on a discrepancy */
        post: operations["commentOfAll"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/discrepancies/causes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the open discrepancies by cause, most serious first */
        get: operations["causesOfAll"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/discrepancies/causes/{cause}/fix": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Fix all open discrepancies of a cause
         * @description Ask with `?preview=true` first, and then send its `preview_id` until nothing is `remaining`.
         */
        post: operations["fixCauseOfAll"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/discrepancies/causes/{cause}/accept": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Accept all open discrepancies of a cause
         * @description Ask with `?preview=true` first, and then send its `preview_id` until nothing is `remaining`.
         */
        post: operations["acceptCauseOfAll"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/discrepancies/causes/{cause}/assign": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Assign all open discrepancies of a cause
         * @description Ask with `?preview=true` first, and then send its `preview_id` until nothing is `remaining`.
         */
        post: operations["assignCauseOfAll"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/discrepancies/causes/{cause}/comment": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Comment on all open discrepancies of a cause
         * @description Ask with `?preview=true` first, and then send its `preview_id` until nothing is `remaining`.
         */
        post: operations["commentOnCauseOfAll"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/reconciliations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the reconciliation runs, newest first */
        get: operations["RunsController_list"];
        put?: never;
        /**
         * Reconcile now: read every service's findings, and compare the store's orders across the services
         * @description It ends `completed`, or `incomplete` with the services that it could not reach.
         */
        post: operations["RunsController_start"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/reconciliations/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a reconciliation run's progress */
        get: operations["RunsController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/deadlines": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read how long each step of an order's workflows may take */
        get: operations["DeadlinesController_read"];
        /**
         * Update the deadlines
         * @description A field that is left out keeps its value, and `null` resets one. A stale `version` gets 409.
         */
        put: operations["DeadlinesController_update"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/alerts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the alerts and where each has been delivered, newest first */
        get: operations["AlertsController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/alerts/secret": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get the secret that signs the alert webhook. Only the operator's key may */
        get: operations["AlertsController_secret"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/alerts/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send a test alert to each channel */
        post: operations["AlertsController_test"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a store's public events as CloudEvents, oldest first
         * @description `next_cursor` is never null: keep it, and ask again later. Empty `data` means that you have caught up. Events are kept 30 days, and a cursor that has fallen behind that gets 410.
         */
        get: operations["FeedController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/webhooks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a store's webhooks, each with how far behind it is */
        get: operations["WebhooksController_list"];
        put?: never;
        /**
         * Have a store's events, or a location's warehouse commands, posted to a URL from now on
         * @description They are signed as the Standard Webhooks specification says, with the `secret` in this reply.
         */
        post: operations["WebhooksController_add"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/webhooks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Remove it, with its deliveries */
        delete: operations["WebhooksController_remove"];
        options?: never;
        head?: never;
        /**
         * Update a webhook's URL or types, or pause or resume it. Whatever is pending is then tried at once
         * @description A field that is left out keeps its value, and `null` resets one. A stale `version` gets 409.
         */
        patch: operations["WebhooksController_change"];
        trace?: never;
    };
    "/v1/stores/{store}/webhooks/{id}/secret": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give it a new secret. For a day, each post is signed with the old one too */
        post: operations["WebhooksController_rotate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/webhooks/{id}/deliveries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List its deliveries with their attempts, newest first */
        get: operations["DeliveriesController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/webhooks/{id}/deliveries/{position}/skip": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give up one that is pending, so that the later events of its order can go */
        post: operations["DeliveriesController_skip"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/webhooks/{id}/replay": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send everything since a time again, in order and under the same ids
         * @description It may be before the webhook was added, and no more than 30 days ago.
         */
        post: operations["DeliveriesController_replay"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/books/documents": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the invoices and credit notes of a period, oldest first */
        get: operations["EntriesController_documents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/books/settlements": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the payments, refunds and carriers' payouts of a period, oldest first */
        get: operations["EntriesController_settlements"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/books/vat": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Add up a period's VAT by currency and rate, and as the Saudi return needs it
         * @description It goes by whole days, and is always one page.
         */
        get: operations["VatController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/books/accounts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the journal's account codes */
        get: operations["AccountsController_read"];
        /**
         * Update the journal's account codes
         * @description A field that is left out keeps its value, and `null` resets one. A stale `version` gets 409. A closed month keeps the codes that it was closed with.
         */
        put: operations["AccountsController_update"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/books/review": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Say whether a period's figures are whole
         * @description It waits up to 10 s for the books to catch up with the orders.
         */
        get: operations["ReviewController_review"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/books/unresolved": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List what is unresolved about a period's orders, by kind and day */
        get: operations["ReviewController_unresolved"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/books/closings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the closed months, newest first */
        get: operations["ClosingsController_list"];
        put?: never;
        /**
         * Close a month, so that its figures never change
         * @description It cannot be undone. A preview lists what is unresolved. Closing it again changes nothing.
         */
        post: operations["ClosingsController_close"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/books/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download a period's books
         * @description It waits up to 10 s for the books to catch up with the orders, and is refused with `books_behind` if they have not.
         */
        get: operations["ExportController_download"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/books/orders": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the orders that were placed in a period, oldest first, without their lines
         * @description `customer_name` is null without `contacts.read`.
         */
        get: operations["ExportController_orders"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stores/{store}/books/refunds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the refunds that are booked in a period, oldest first, whenever their orders were placed */
        get: operations["ExportController_refunds"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/services/{service}/dead-letters": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List what a service could not process, oldest first */
        get: operations["DeadLettersController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/services/{service}/dead-letters/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read one, decoded. It may hold a customer's details */
        get: operations["DeadLettersController_inspect"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/services/{service}/dead-letters/{id}/replay": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Try a dead letter again
         * @description `outcome` is `replayed`, or `parked` with the cause if it failed again.
         */
        post: operations["DeadLettersController_replay"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/services/{service}/dead-letters/{id}/discard": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Give up on a dead letter
         * @description The messages that wait behind it follow, in order. Its discrepancy keeps who did so, and why.
         */
        post: operations["DeadLettersController_discard"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        IssueKey: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description A warehouse's, which it must have */
            locations?: string[] | null;
            /** @description As whom it may report pickups. By default `warehouse` for a warehouse, and `operator` for a supervisor or admin */
            sources?: ("carrier" | "warehouse" | "driver" | "operator")[] | null;
            /** @description The payment providers that it may act as. None by default */
            providers?: string[] | null;
            /** @description The systems that it may acknowledge as. None by default */
            systems?: string[] | null;
            /** Format: uuid */
            user_id?: string;
            /** @description Without `user_id`: the program's, as audit trails will show it */
            name?: string;
            /** @enum {string} */
            role?: "viewer" | "agent" | "warehouse" | "finance" | "supervisor" | "integrator" | "admin";
        };
        WithActor: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
        };
        AddUser: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description A warehouse's, which it must have */
            locations?: string[] | null;
            /** @description As whom it may report pickups. By default `warehouse` for a warehouse, and `operator` for a supervisor or admin */
            sources?: ("carrier" | "warehouse" | "driver" | "operator")[] | null;
            /** @description The payment providers that it may act as. None by default */
            providers?: string[] | null;
            /** @description The systems that it may acknowledge as. None by default */
            systems?: string[] | null;
            /** @description As audit trails will show it */
            name: string;
            /** @enum {string} */
            role: "viewer" | "agent" | "warehouse" | "finance" | "supervisor" | "integrator" | "admin";
        };
        SetRole: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description A warehouse's, which it must have */
            locations?: string[] | null;
            /** @description As whom it may report pickups. By default `warehouse` for a warehouse, and `operator` for a supervisor or admin */
            sources?: ("carrier" | "warehouse" | "driver" | "operator")[] | null;
            /** @description The payment providers that it may act as. None by default */
            providers?: string[] | null;
            /** @description The systems that it may acknowledge as. None by default */
            systems?: string[] | null;
            /** @enum {string|null} */
            role?: "viewer" | "agent" | "warehouse" | "finance" | "supervisor" | "integrator" | "admin" | null;
            /** @description The version that you read. If it is no longer current, nothing is saved */
            version?: number;
            /** @description Ignored */
            readonly id?: unknown;
            /** @description Ignored */
            readonly store_id?: unknown;
            /** @description Ignored */
            readonly name?: unknown;
            /** @description Ignored */
            readonly created_at?: unknown;
            /** @description Ignored */
            readonly created_by?: unknown;
            /** @description Ignored */
            readonly role_set_at?: unknown;
            /** @description Ignored */
            readonly role_set_by?: unknown;
            /** @description Ignored */
            readonly invited_until?: unknown;
            /** @description Ignored */
            readonly removed_at?: unknown;
            /** @description Ignored */
            readonly removed_by?: unknown;
        };
        AcceptInvitation: {
            /** @description What follows the # of the link */
            token: string;
        };
        SignIn: {
            /** @description The operator's key, or one of a store's */
            key?: string;
            /** @description Or else what follows the # of a sign-in link */
            link?: string;
        };
        NothingLost: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /**
             * Format: date-time
             * @description `suspected.until`, as you read it
             */
            until: string;
        };
        ConfirmRestore: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /**
             * @description Each customer who was erased in the lost time has been erased again, and the store was not erased
             * @enum {boolean}
             */
            erasures_repeated: true;
        };
        AddStore: {
            /** @description Alone, it gives a trial that lasts until it expires */
            access_token?: string;
            /** @description Refused without `sole_holder` */
            refresh_token?: string;
            /** @description No other program holds this refresh token */
            sole_holder?: boolean;
            /** @description The store's Salla merchant id */
            id: string;
            name: string;
            /** @description The IANA zone of the store's day. Asia/Riyadh by default */
            timezone?: string;
            /**
             * @default salla
             * @enum {string}
             */
            stock_owner?: "salla" | "ledger";
            /** @description It holds no real orders, so a simulated warehouse, provider or Salla may act on it */
            test_store?: boolean;
        };
        Switches: {
            /** @description Release orders to the warehouse */
            fulfillment?: boolean | null;
            /** @description Write statuses back to Salla */
            status?: boolean | null;
            /** @description Write pickup times back to Salla */
            pickup?: boolean | null;
            /** @description Push stock changes to Salla, while `stock_owner` is `ledger` */
            stock?: boolean | null;
        };
        ChangeStore: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description The version that you read. If it is no longer current, nothing is saved */
            version?: number;
            /** @description The store's id by default */
            name?: string | null;
            /** @description The IANA zone of the store's day. Asia/Riyadh by default */
            timezone?: string | null;
            /** @enum {string|null} */
            stock_owner?: "salla" | "ledger" | null;
            /** @description Each applies from the moment that it is switched on */
            automation?: components["schemas"]["Switches"] | null;
            /** @description It holds no real orders, so a simulated warehouse, provider or Salla may act on it */
            test_store?: boolean | null;
            /** @description Send no write to Salla, whoever asks */
            writes_paused?: boolean | null;
            /** @description False resumes token refresh after a restore, which alone can pause it */
            refresh_paused?: boolean;
            /** @description With that: you know that the refresh token was not used after the backup */
            token_unspent?: boolean;
            /** @description Ignored */
            readonly id?: unknown;
            /** @description Ignored */
            readonly connected_at?: unknown;
            /** @description Ignored */
            readonly connection?: unknown;
            /** @description Ignored */
            readonly locations?: unknown;
            /** @description Ignored */
            readonly automation_since?: unknown;
            /** @description Ignored */
            readonly restored?: unknown;
        };
        AddLocation: {
            name: string;
            /** @description Yours to choose */
            id: string;
        };
        PastedTokens: {
            /** @description Alone, it gives a trial that lasts until it expires */
            access_token?: string;
            /** @description Refused without `sole_holder` */
            refresh_token?: string;
            /** @description No other program holds this refresh token */
            sole_holder?: boolean;
        };
        MapStatuses: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description The version that you read. If it is no longer current, nothing is saved */
            version?: number;
            /** @description The goods have yet to leave */
            open?: string[] | null;
            /** @description The goods have left, and more is expected */
            shipped?: string[] | null;
            /** @description Nothing more is expected */
            closed?: string[] | null;
        };
        MoneyField: {
            /** @example 129.50 */
            amount: string;
            /** @example SAR */
            currency: string;
        };
        Line: {
            /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own */
            item: string;
            quantity: number;
            /** @description Tax included */
            unit_price: components["schemas"]["MoneyField"];
            /**
             * @description If it is not the order's
             * @example 15.00
             */
            tax_percent?: string;
            /** @description For display only. Stock goes by `item` */
            sku?: string;
            /** @description The product's name */
            name?: string;
        };
        Prepayment: {
            /** @description The gateway's, the terminal's or the bank's id for the payment */
            reference: string;
            /**
             * Format: date-time
             * @description When it was paid. The order's `placed_at` by default
             */
            paid_at?: string;
        };
        Payment: {
            /** @description `cod` and `bank` need no authorization. Any other is asked of the provider, unless it is `paid` */
            method: string;
            /** @description The provider, if it is not the policy's */
            provider?: string;
            /** @description The provider's token for the means of payment */
            token?: string;
            /** @description The whole total has been paid already. Needs the permission `payments.record` */
            paid?: components["schemas"]["Prepayment"];
        };
        ShippingAddress: {
            /** @description The country's code or name */
            country?: string;
            /** @description The city's name */
            city?: string;
            /** @description The district or block */
            district?: string;
            /** @description The street or its number */
            street?: string;
            /** @description The address as one line */
            line?: string;
            /** @description The postal code */
            postal_code?: string;
            /** @description The Saudi National Address code */
            short_address?: string;
            /** @description The building number */
            building_number?: string;
            /** @description The additional number */
            additional_number?: string;
        };
        Customer: {
            /** @description The channel's id for the customer */
            id?: string;
            /** @description The full name */
            name?: string;
            /** @description With its country code */
            phone?: string;
            /** @description The e-mail address */
            email?: string;
        };
        PlaceOrder: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @example SAR */
            currency: string;
            lines: components["schemas"]["Line"][];
            payment: components["schemas"]["Payment"];
            /** @description A location in its city is preferred */
            shipping_address?: components["schemas"]["ShippingAddress"];
            customer?: components["schemas"]["Customer"];
            /** @description Tax included */
            shipping?: components["schemas"]["MoneyField"];
            /** @description The fee for cash on delivery, tax included */
            cod_fee?: components["schemas"]["MoneyField"];
            /** @description The discount on the lines, tax included */
            discount?: components["schemas"]["MoneyField"];
            /**
             * @description If it is not the policy's
             * @example 15.00
             */
            tax_percent?: string;
            /** @description Where it was sold. `api` by default */
            channel?: string;
            /** @description The order number that people see */
            reference?: string;
            /**
             * Format: date-time
             * @description When the customer placed it. Now by default
             */
            placed_at?: string;
            /** @description A reservation of exactly these lines that was taken before checkout */
            reservation_id?: string;
        };
        WithReason: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Why, for the record */
            reason: string;
        };
        SetPlacementPolicy: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description The version that you read. If it is no longer current, nothing is saved */
            version?: number;
            /**
             * @description The order of the steps
             * @enum {string|null}
             */
            sequence?: "reserve_then_authorize" | "authorize_then_reserve" | "both_at_once" | null;
            /**
             * @description When the money is taken
             * @enum {string|null}
             */
            capture_on?: "confirmation" | "shipping" | null;
            /** @description The payment provider to ask */
            provider?: string | null;
            /**
             * @description The tax that prices include
             * @example 15.00
             */
            tax_percent?: string | null;
            /** @description Locations to prefer, best first */
            priority?: string[] | null;
            /** @description Locations that take no order */
            excluded?: string[] | null;
            /** @description How long stock is held for a payment */
            hold_seconds?: number | null;
            /** @description How long an order may wait to be confirmed */
            max_age_seconds?: number | null;
            /** @description Replaces `hold_seconds` and `max_age_seconds` for a bank transfer */
            transfer_seconds?: number | null;
            /** @description The delay before a failed payment step is first retried */
            retry_seconds?: number | null;
            /** @description How many orders may wait at once */
            max_waiting?: number | null;
            /**
             * @description What happens to an order past `max_waiting` or `max_age_seconds`
             * @enum {string|null}
             */
            past_cap?: "refuse" | "hold" | null;
            /** @description After this long with no answer, new orders queue */
            silence_seconds?: number | null;
            /** @description How many queued orders are sent each second */
            drain_per_second?: number | null;
        };
        RecordPayment: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /**
             * @description `capture` by default. A remittance is cash that a carrier paid over
             * @enum {string}
             */
            kind?: "capture" | "remittance";
            amount: components["schemas"]["MoneyField"];
            /** @description The bank's. The same one is recorded once */
            reference: string;
            /** @description `bank` by default */
            method?: string;
            /**
             * Format: date-time
             * @description When it was paid. Now by default
             */
            paid_at?: string;
        };
        Report: {
            /** @description The order concerned */
            order_id: string;
            /** @description From the command, or the provider's own for something that Sanad did not ask for */
            operation_id: string;
            /** @enum {string} */
            kind: "authorize" | "capture" | "void" | "refund";
            /**
             * @description `failed` promises that this id has done nothing and never will
             * @enum {string}
             */
            outcome: "succeeded" | "declined" | "failed" | "pending";
            /** @description What was moved, or else what was asked */
            amount: components["schemas"]["MoneyField"];
            /** @description The provider's id for what it did */
            reference?: string;
            /** @description The reference of the authorization or capture that it acts on */
            concerns?: string;
            /**
             * Format: date-time
             * @description When an authorization lapses
             */
            expires_at?: string;
            /** @description Why it was declined or failed. No card data */
            detail?: string;
        };
        Reports: {
            reports: components["schemas"]["Report"][];
        };
        Coordinates: {
            lat: number;
            lng: number;
        };
        ChangeAddress: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Why, for the record */
            reason: string;
            /** @description The version of the order that the caller has seen */
            expected_version: number;
            /**
             * @description Passes a rule that allows it. It needs the permission `orders.override`
             * @enum {string}
             */
            override?: "customer_request" | "warehouse_error" | "carrier_error" | "goodwill" | "other";
            /** @description The whole address. Salla needs the whole National Address */
            address: components["schemas"]["ShippingAddress"];
            /** @description Salla's orders need them */
            coordinates?: components["schemas"]["Coordinates"];
        };
        ReviewRequest: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Why, for the record */
            reason: string;
            /** @description Whether Salla's dashboard shows the change */
            applied: boolean;
        };
        SetCommandPolicy: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description The version that you read. If it is no longer current, nothing is saved */
            version?: number;
            /** @description Off by default. Those that have started always finish */
            address_change?: boolean | null;
            /** @description An order's refunds past this sum need a second person. By default none does */
            refund_approval_above?: components["schemas"]["MoneyField"] | null;
        };
        Versioned: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Why, for the record */
            reason: string;
            /** @description The version of the order that the caller has seen */
            expected_version: number;
        };
        Release: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Why, for the record */
            reason: string;
            /** @description The version of the order that the caller has seen */
            expected_version: number;
            /** Format: uuid */
            hold_id?: string;
        };
        Fulfill: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Why, for the record */
            reason: string;
            /** @description The version of the order that the caller has seen */
            expected_version: number;
            /** @description Where the order is, if Salla does not show its branch */
            location?: string;
        };
        LineUnits: {
            /** @description The order's line */
            id: string;
            quantity: number;
        };
        CancelOrder: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Why, for the record */
            reason: string;
            /** @description The version of the order that the caller has seen */
            expected_version: number;
            /**
             * @description Passes a rule that allows it. It needs the permission `orders.override`
             * @enum {string}
             */
            override?: "customer_request" | "warehouse_error" | "carrier_error" | "goodwill" | "other";
            lines?: components["schemas"]["LineUnits"][];
        };
        ReshipOrder: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Why, for the record */
            reason: string;
            /** @description The version of the order that the caller has seen */
            expected_version: number;
            /**
             * @description Passes a rule that allows it. It needs the permission `orders.override`
             * @enum {string}
             */
            override?: "customer_request" | "warehouse_error" | "carrier_error" | "goodwill" | "other";
            lines?: components["schemas"]["LineUnits"][];
            /** @description To collect at the door, if nobody knows whether the order has been paid */
            collect?: components["schemas"]["MoneyField"];
            /** @description Where from. By default, where the order left from */
            location?: string;
            /** @description If it is not the order's */
            address?: components["schemas"]["ShippingAddress"];
            /** @description Of that address, for Salla's label */
            coordinates?: components["schemas"]["Coordinates"];
        };
        RefundLine: {
            /** @description The order's line */
            id: string;
            quantity: number;
        };
        PaidAlready: {
            /** @description The bank's or Salla's. The same one is recorded once */
            reference: string;
            /**
             * @description `outside` by default
             * @enum {string}
             */
            via?: "outside" | "salla_dashboard";
            /** @description `bank` by default, or that of the order if Salla paid it */
            method?: string;
            /**
             * Format: date-time
             * @description When it was paid. Now by default
             */
            paid_at?: string;
        };
        AskRefund: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Why, for the record */
            reason: string;
            /** @description The version of the order that the caller has seen */
            expected_version?: number;
            /** @description Give this or `lines` */
            amount?: components["schemas"]["MoneyField"];
            lines?: components["schemas"]["RefundLine"][];
            /** @description With `lines`: false leaves out their share of shipping and fees. True by default */
            include_shipping?: boolean;
            /** @description The reference of the capture to refund, if there are several */
            capture?: string;
            /** @description Only record it: it has been paid already */
            paid?: components["schemas"]["PaidAlready"];
        };
        ReviewOperation: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Why, for the record */
            reason: string;
            /** @description Whether it took effect, by the provider's or Salla's own records */
            succeeded: boolean;
            /** @description Its id there */
            reference?: string;
        };
        SetCodPolicy: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description The version that you read. If it is no longer current, nothing is saved */
            version?: number;
            /** @description How long a carrier may keep what it has collected */
            overdue_days?: number | null;
        };
        StatementLine: {
            /** @description Case, spaces, dashes and leading zeros do not matter */
            waybill: string;
            /** @example 129.50 */
            amount: string;
            /** @example SAR */
            currency?: string;
            /** @description False if the carrier says that the parcel was not delivered. Then nothing is remitted */
            delivered?: boolean;
            /** @description Its row in the file */
            row?: number;
        };
        ImportStatement: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            lines: components["schemas"]["StatementLine"][];
            /** @description Such as the file's */
            name?: string;
            /** @description The carrier's number for this payout. The same lines under another are a new statement */
            reference?: string;
        };
        FulfillmentReport: {
            /** Format: uuid */
            fulfillment_id: string;
            /** @enum {string} */
            type: "accepted" | "picking" | "short_picked" | "packed" | "shipped" | "stopped";
            /** @description The revision that the warehouse is working to. 1 by default */
            revision?: number;
            lines?: components["schemas"]["LineUnits"][];
            /** @description For `packed` and `shipped`: the warehouse's own id for the parcel */
            parcel_id?: string;
            /** @description The waybill that is on the parcel */
            tracking_number?: string;
            /** @description The carrier's name, with a label of the warehouse's own */
            carrier?: string;
            weight_grams?: number;
            /**
             * Format: date-time
             * @description When it happened. Now by default
             */
            occurred_at?: string;
        };
        FulfillmentReports: {
            reports: components["schemas"]["FulfillmentReport"][];
        };
        OverrideFulfillment: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Why, for the record */
            reason: string;
            /** @description The version of the order that the caller has seen */
            expected_version: number;
            /**
             * @description `stopped` answers a stop for a warehouse that cannot
             * @enum {string}
             */
            ruling: "accept_excess" | "dismiss_excess" | "stopped";
            /**
             * @description The reason code
             * @enum {string}
             */
            override: "customer_request" | "warehouse_error" | "carrier_error" | "goodwill" | "other";
        };
        SetFulfillmentPolicy: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description The version that you read. If it is no longer current, nothing is saved */
            version?: number;
            /** @description Cash on delivery waits for confirmation */
            confirm_cod?: boolean | null;
            /**
             * @description What a short pick leads to
             * @enum {string|null}
             */
            short_pick?: "reallocate" | "hold" | null;
            /** @description After this long with no answer, new orders queue */
            silence_seconds?: number | null;
            /** @description How many may wait for one location to accept them */
            max_waiting?: number | null;
            /** @description How long one may wait to be accepted */
            max_age_seconds?: number | null;
            /** @description How fast a location's queue drains */
            drain_per_second?: number | null;
            /** @description How many packed parcels may wait for labels at one location */
            max_unlabelled?: number | null;
            /** @description How long a packed parcel may wait for its label */
            label_seconds?: number | null;
        };
        OpenReturn: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Why, for the record */
            reason: string;
            /** @description The version of the order that the caller has seen */
            expected_version: number;
            lines?: components["schemas"]["LineUnits"][];
            /** @description It never reached the customer, and needs no approval */
            undelivered?: boolean;
        };
        Noted: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description The version of the order that the caller has seen */
            expected_version?: number;
            /** @description Why, for the record */
            reason?: string;
        };
        ReceivedLine: {
            /** @description The order's line */
            id: string;
            /** @description All that have arrived so far. A lower total corrects an earlier one */
            quantity: number;
        };
        ReceiveReturn: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description The version of the order that the caller has seen */
            expected_version?: number;
            /** @description Why, for the record */
            reason?: string;
            /** @description Where it has arrived */
            location: string;
            lines?: components["schemas"]["ReceivedLine"][];
            /** @description An undelivered parcel is restocked as it is received, unless this is true */
            inspect?: boolean;
        };
        InspectedLine: {
            /** @description The order's line */
            id: string;
            /** @description All that have gone back on the shelf so far */
            restock?: number;
            /** @description All that have been written off so far */
            write_off?: number;
        };
        InspectReturn: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description The version of the order that the caller has seen */
            expected_version?: number;
            /** @description Why, for the record */
            reason?: string;
            lines: components["schemas"]["InspectedLine"][];
        };
        SettleReturn: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description The version of the order that the caller has seen */
            expected_version?: number;
            /** @description Why, for the record */
            reason?: string;
            /**
             * @description What the customer gets for the units that have arrived
             * @enum {string}
             */
            resolution: "refund" | "replace" | "none";
            /** @description For `refund`: how much of the return's `earlier_refunds` was for these units. It is needed if that is above zero */
            already_refunded?: components["schemas"]["MoneyField"];
            /** @description For `replace`, as for a reship */
            location?: string;
            /** @description For `replace`, as for a reship */
            collect?: components["schemas"]["MoneyField"];
            /**
             * @description For `replace`, as for a reship
             * @enum {string}
             */
            override?: "customer_request" | "warehouse_error" | "carrier_error" | "goodwill" | "other";
        };
        Units: {
            /** @description The order line's id, never its SKU */
            id: string;
            /** @description At least 1 */
            quantity: number;
        };
        Relocate: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Why, for the record */
            reason: string;
            /** @description The branch that the units leave */
            source: string;
            /** @description The branch that they go to */
            destination: string;
            items?: components["schemas"]["Units"][];
            /** @description By default the `Idempotency-Key`, or else a new one */
            operation_key?: string;
            /** @description The order's version that this was decided on. By default, its newest */
            expected_version?: number;
        };
        Acknowledge: {
            /** @description The relocation's operation key */
            operation_key: string;
            /** @description The id that the system is registered under */
            system: string;
            /** @description The system's own reference, such as the number of its stock transfer */
            reference?: string;
        };
        Review: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Why, for the record */
            reason: string;
            /** @description Whether Salla moved the units. The stock follows this */
            moved: boolean;
        };
        Drain: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Why, for the record */
            reason: string;
            /** @description The branch to empty of open orders */
            branch: string;
            /** @description Split an order that no one branch can fill. It needs Salla's multi-shipment feature */
            split?: boolean;
        };
        SetRelocationPolicy: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description The version that you read. If it is no longer current, nothing is saved */
            version?: number;
            /** @description What a destination must do. All three by default */
            requires?: ("holds_stock" | "ships" | "takes_cod")[] | null;
            /** @description Branches that take no order */
            excluded?: string[] | null;
            /** @description Branches to prefer, best first */
            priority?: string[] | null;
            /** @description How many times a clearly unmoved relocation is retried automatically */
            retries?: number | null;
            /** @description How old a branch's quantities may be */
            max_snapshot_age_seconds?: number | null;
            /** @description By how many units the quantities may be off unexplained */
            tolerated_units?: number | null;
        };
        EraseDetails: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Why, for the record */
            reason: string;
            /** @description The `customer_id` of their orders */
            customer_id?: string;
            /** @description Instead of `customer_id`, for an order that has none */
            order_id?: string;
        };
        AddReference: {
            /** @description Such as `erp` */
            system: string;
            /** @description Such as `sales_order` */
            type: string;
            /** @description Its id in that system */
            id: string;
            /** @description Who adds it, for the record. `api` by default */
            actor?: string;
        };
        Register: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description The version that you read. If it is no longer current, nothing is saved */
            version?: number;
            /** @description It must also acknowledge each version of the orders that are placed from now on. False by default */
            orders?: boolean | null;
            /** @description Ignored */
            readonly id?: unknown;
            /** @description Ignored */
            readonly orders_since?: unknown;
            /** @description Ignored */
            readonly registered_at?: unknown;
        };
        Booking: {
            /** @description The id that the system is registered under */
            system: string;
            /** @description The order's id */
            order_id: string;
            /** @description The highest `aggregate_version` of the order that it has handled */
            version: number;
            /** @description The system's own id for the order, such as a sales order number. The order can then be found by it */
            reference?: string;
        };
        AcknowledgeOrders: {
            acknowledgements: components["schemas"]["Booking"][];
        };
        StartBackfill: {
            /**
             * Format: date
             * @description The first of the store's days. Without it, from the first order
             */
            from?: string;
            /**
             * Format: date
             * @description The last of the store's days. Without it, up to now
             */
            to?: string;
            /**
             * @description Whose lines and amounts to read: open orders and the last 90 days, or all
             * @default recent
             * @enum {string}
             */
            details?: "recent" | "all";
        };
        Component: {
            /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own */
            item: string;
            quantity: number;
        };
        DescribeItem: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description The version that you read. If it is no longer current, nothing is saved */
            version?: number;
            /** @description A label. Salla's own replaces it at the next sweep */
            sku?: string | null;
            /** @description A label, as above */
            name?: string | null;
            /**
             * @description A bundle moves its components, and an intangible item nothing
             * @enum {string|null}
             */
            kind?: "goods" | "bundle" | "intangible" | null;
            components?: components["schemas"]["Component"][] | null;
            /** @description Keeps this kind, whatever Salla reports. By default, true once `kind` is given */
            kind_by_person?: boolean | null;
            /** @description Ignored */
            readonly item?: unknown;
            /** @description Ignored */
            readonly pooled?: unknown;
            /** @description Ignored */
            readonly known_since?: unknown;
            /** @description Ignored */
            readonly listed_at?: unknown;
            /** @description Ignored */
            readonly item_created?: unknown;
        };
        PolicyRule: {
            /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own */
            item: string;
            /** @description A branch, or a place that was added to the store */
            location?: string;
            safety_stock?: number;
            /** @description Such as for stock on its way in */
            adjustment?: number;
        };
        SetPolicy: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description The version that you read. If it is no longer current, nothing is saved */
            version?: number;
            /** @description For each balance that has no rule */
            safety_stock?: number | null;
            rules?: components["schemas"]["PolicyRule"][] | null;
            review_units?: number | null;
            review_factor?: number | null;
            /**
             * @description For a reservation of an unlimited item
             * @enum {string|null}
             */
            unlimited?: "sell" | "refuse" | null;
            /** @description Ignored */
            readonly created_at?: unknown;
        };
        ReservedLine: {
            /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own */
            item: string;
            /** @description A branch, or a place that was added to the store */
            location: string;
            quantity: number;
        };
        Reserve: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description From now. 900 by default */
            ttl_seconds?: number;
            lines: components["schemas"]["ReservedLine"][];
            /** @description The order that it is for, which keys its events */
            order_id?: string;
        };
        Revise: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description From now. 900 by default */
            ttl_seconds?: number;
            lines: components["schemas"]["ReservedLine"][];
            /** @description The order that it is for, which keys its events */
            order_id?: string;
            /** @description 1 by default, and higher for each edit. The highest wins */
            revision?: number;
        };
        Extend: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description From now. 900 by default */
            ttl_seconds?: number;
        };
        Advance: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            lines?: components["schemas"]["ReservedLine"][];
        };
        PlaceFilter: {
            /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own */
            item?: string;
            /** @description A branch, or a place that was added to the store */
            location?: string;
        };
        RecordMovement: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own */
            item: string;
            /** @description Your own, such as the number of a delivery note. With no `Idempotency-Key`, the same movement is booked once for it */
            reference?: string;
            /** @description A branch, or a place that was added to the store */
            location: string;
            /** @description The change on hand. For `block` and `unblock`, how many units */
            delta: number;
            /** @enum {string} */
            reason: "receipt" | "return" | "sale" | "damage" | "loss" | "adjustment" | "block" | "unblock" | "write_off";
            /** @description For a `return`: the order, which gives back no more than it shipped */
            order_id?: string;
            /** @description Salla has this change already, so it must not be pushed */
            salla_applies?: boolean;
        };
        RecordTransfer: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own */
            item: string;
            /** @description Your own, such as the number of a delivery note. With no `Idempotency-Key`, the same movement is booked once for it */
            reference?: string;
            /** @description A branch, or a place that was added to the store */
            from: string;
            /** @description A branch, or a place that was added to the store */
            to: string;
            quantity: number;
        };
        SendCount: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            lines: {
                item?: string;
                /** @description Without `item`, it must match exactly one */
                sku?: string;
                /** @description For an item that has none */
                name?: string;
                /** @description Its id or name. A store with one location can leave it out */
                location?: string;
                /** @description Units on hand, reserved and blocked ones included */
                quantity: number;
                /** @description What was on hand in the export that it comes from. A line with that quantity changes nothing */
                exported_quantity?: number;
                /** @description It is a count even if it equals `exported_quantity` */
                is_counted?: boolean;
            }[];
            /** @description When it was counted; now by default. An RFC 3339 time, or a day of the store's, which means its end */
            as_of?: string;
            /** @description Your own. The same reference and lines again change nothing */
            reference?: string;
        };
        ExpectedChange: {
            /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own */
            item: string;
            /** @description A branch, or a place that was added to the store */
            location: string;
            delta: number;
        };
        SettleDifferences: {
            /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own */
            item?: string;
            /** @description A branch, or a place that was added to the store */
            location?: string;
            /** @description A preview's `changes`. If they are no longer right, nothing is done */
            expected_changes?: components["schemas"]["ExpectedChange"][];
        };
        SetShippingPolicy: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description The version that you read. If it is no longer current, nothing is saved */
            version?: number;
            /** @description Most trusted first */
            trust?: ("carrier" | "warehouse" | "driver" | "operator")[] | null;
            /** @description Sources whose times are further apart are in conflict */
            tolerance_seconds?: number | null;
            /** @description How far a source's clock may be off */
            skew_seconds?: number | null;
            /** @description How long a ready parcel may wait for its carrier */
            pickup_limit_seconds?: number | null;
            /**
             * @description How a time is spelt for Salla
             * @enum {string|null}
             */
            salla_time_format?: "YYYY-MM-DD HH:mm:ss" | "YYYY-MM-DDTHH:mm:ssZ" | null;
            /**
             * @description The zone that it is given in
             * @example Asia/Riyadh
             */
            salla_timezone?: string | null;
            /** @description Salla's id of the courier for part of an order or a reship */
            courier_id?: string | null;
            /** @description The carrier collects the sum that such a parcel's label is sent */
            cod_per_parcel?: boolean | null;
            /** @description How fast the label requests that waited out a failure go */
            label_drain_per_minute?: number | null;
        };
        Correct: {
            /** @description Who says so */
            actor: string;
            /** @description Why */
            reason: string;
            /**
             * @default picked_up
             * @enum {string}
             */
            type?: "picked_up" | "delivered";
            /** @description With an offset, or else in `timezone` */
            occurred_at: string;
            /**
             * @description Of a time that has no offset
             * @example Asia/Riyadh
             */
            timezone?: string;
            /** @description Who has reviewed it. Without a review it is only an operator's report */
            reviewed_by?: string;
        };
        ReviewObservation: {
            /** @description Who says so */
            actor: string;
            /** @description Why */
            reason: string;
            /** @enum {string} */
            verdict: "uphold" | "reject";
            /** @description Refuse it unless the observation is in a conflict that nobody has settled */
            only_if_open?: boolean;
        };
        Observe: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @enum {string} */
            source: "carrier" | "warehouse" | "driver" | "operator";
            /** @description The source's own id for the event */
            source_event_id?: string;
            /** @description One of ready, picked_up, in_transit, out_for_delivery, delivered, exception, returning, other. Any other is kept, and changes nothing */
            type: string;
            /** @description With an offset, or else in `timezone` */
            occurred_at: string;
            /**
             * @description Of a time that has no offset
             * @example Asia/Riyadh
             */
            timezone?: string;
        };
        Scan: {
            /** @description Salla's shipment id */
            shipment_id?: string;
            /** @description Or else its waybill or tracking number */
            waybill?: string;
            /** @description The source's own id for the event */
            source_event_id?: string;
            /** @description One of ready, picked_up, in_transit, out_for_delivery, delivered, exception, returning, other. Any other is kept, and changes nothing */
            type: string;
            /** @description With an offset, or else in `timezone` */
            occurred_at: string;
            /**
             * @description Of a time that has no offset
             * @example Asia/Riyadh
             */
            timezone?: string;
            /** @description If `occurred_at` was respelt, as the source had it */
            time_as_sent?: string;
            /** @description The source's own record of it, to keep as the raw payload */
            payload?: string;
        };
        ObserveMany: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @enum {string} */
            source: "carrier" | "warehouse" | "driver" | "operator";
            /** @description A registered carrier. Its zone, its codes and its shipments then apply */
            carrier?: string;
            /**
             * @description Of a time that has no offset
             * @example Asia/Riyadh
             */
            timezone?: string;
            /** @description Its writes to Salla let others go first */
            bulk?: boolean;
            observations: components["schemas"]["Scan"][];
        };
        Parcel: {
            /** @description Salla's shipment id */
            shipment_id?: string;
            /** @description Or else its waybill or tracking number */
            waybill?: string;
        };
        Manifest: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description The warehouse's own number for the handover */
            id: string;
            /** @description With an offset, or else in `timezone` */
            occurred_at: string;
            /**
             * @description Of a time that has no offset
             * @example Asia/Riyadh
             */
            timezone?: string;
            parcels: components["schemas"]["Parcel"][];
        };
        Paths: {
            /** @description Only objects under a key of this name are scans */
            scans?: string;
            /** @description In the scan, or else in the nearest object around it */
            waybill: string;
            /** @description The status code. A scan is any object that has it */
            code: string;
            /** @description The day, if it is apart from the time of day */
            date?: string;
            /** @description When it happened */
            time: string;
            /** @description The time's zone or offset */
            zone?: string;
            /** @description The carrier's id for the event, unique in the account */
            event_id?: string;
        };
        RegisterCarrier: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description The version that you read. If it is no longer current, nothing is saved */
            version?: number;
            /**
             * @description Gives `known_as`, `fields` and `codes`
             * @enum {string|null}
             */
            preset?: "aramex" | "smsa" | "dhl" | null;
            /** @description Salla's ids or names for it */
            known_as?: string[] | null;
            /**
             * @description Of a time that gives none itself
             * @example Asia/Riyadh
             */
            timezone?: string | null;
            /** @description Without one, no webhook is accepted */
            secret?: string | null;
            /**
             * @description `signature` by default, and `url` for the preset `smsa`
             * @enum {string|null}
             */
            check?: "signature" | "token" | "url" | null;
            /** @description `x-signature` for a signature, and `authorization` for a token */
            header?: string | null;
            fields?: components["schemas"]["Paths"] | null;
            /** @description Added to the preset's */
            codes?: {
                [key: string]: "ready" | "picked_up" | "in_transit" | "out_for_delivery" | "delivered" | "exception" | "returning" | "other";
            } | null;
            /** @description Ignored */
            readonly id?: unknown;
            /** @description Ignored */
            readonly webhook_path?: unknown;
            /** @description Ignored */
            readonly rests_on?: unknown;
        };
        Sample: {
            /** @description A webhook's body, as text */
            payload: string;
        };
        ReviewLabel: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Why, for the record */
            reason: string;
            /**
             * @description What the order shows in Salla
             * @enum {string}
             */
            outcome: "issued" | "not_issued";
            /** @description With `issued`: Salla's shipment for this parcel */
            shipment_id?: string;
        };
        Fix: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description The version of the discrepancy that this was decided on */
            expected_version: number;
            /** @description Why, for the record */
            reason?: string;
        };
        Accept: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Why, for the record */
            reason: string;
            /** @description The version of the discrepancy that this was decided on */
            expected_version: number;
        };
        Assign: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Who is to handle it. Leave it out to unassign it */
            assignee?: string;
        };
        Comment: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description One line */
            text: string;
        };
        FixCause: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** Format: uuid */
            preview_id?: string;
            /** @description Why, for the record */
            reason?: string;
            /** @description At most this many in a second. 20 by default */
            per_second?: number;
        };
        AcceptCause: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Why, for the record */
            reason: string;
            /** Format: uuid */
            preview_id?: string;
        };
        AssignCause: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Who is to handle it. Leave it out to unassign it */
            assignee?: string;
            /** Format: uuid */
            preview_id?: string;
        };
        CommentOnCause: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description One line */
            text: string;
            /** Format: uuid */
            preview_id?: string;
        };
        StartRun: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /**
             * @description By default, only the orders that have changed or that differ
             * @enum {string}
             */
            scope?: "changed" | "full";
        };
        SetDeadlines: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description The version that you read. If it is no longer current, nothing is saved */
            version?: number;
            /** @description In seconds. 900 by default */
            acknowledgement?: number | null;
            /** @description In seconds. 14400 by default */
            dispatch_report?: number | null;
            /** @description In seconds. 900 by default */
            reservation_release?: number | null;
            /** @description In seconds. 3600 by default */
            stock?: number | null;
            /** @description In seconds. 3600 by default */
            payment_operation?: number | null;
            /** @description In seconds. 86400 by default */
            refund_approval?: number | null;
            /** @description In seconds. 3600 by default */
            cancel?: number | null;
            /** @description In seconds. 3600 by default */
            address_change?: number | null;
            /** @description In seconds. 604800 by default */
            hold?: number | null;
            /** @description In seconds. 259200 by default */
            picking?: number | null;
            /** @description In seconds. 259200 by default */
            return_approval?: number | null;
            /** @description In seconds. 2592000 by default */
            return_arrival?: number | null;
            /** @description In seconds. 259200 by default */
            return_inspection?: number | null;
            /** @description In seconds. 259200 by default */
            return_settlement?: number | null;
            /** @description In seconds. 300 by default */
            timer?: number | null;
        };
        AddWebhook: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description Public and https, unless the operator allows its network */
            url: string;
            /** @description To send this location's warehouse commands, in place of the store's events */
            location?: string;
            /** @description Such as `order.*` or `stock.changed`. `*`, the default, is all */
            types?: string[];
        };
        ChangeWebhook: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description The version that you read. If it is no longer current, nothing is saved */
            version?: number;
            /** @description Public and https, unless the operator allows its network */
            url?: string;
            /** @description Such as `order.*` or `stock.changed`. `*`, the default, is all */
            types?: string[] | null;
            /** @description Nothing is sent while it is, and nothing is lost */
            paused?: boolean | null;
            /** @description Ignored */
            readonly id?: unknown;
            /** @description Ignored */
            readonly location?: unknown;
            /** @description Ignored */
            readonly paused_by?: unknown;
            /** @description Ignored */
            readonly pending?: unknown;
            /** @description Ignored */
            readonly oldest_at?: unknown;
            /** @description Ignored */
            readonly unread?: unknown;
            /** @description Ignored */
            readonly created_at?: unknown;
            /** @description Ignored */
            readonly created_by?: unknown;
        };
        ReplayWebhook: {
            /** @description An RFC 3339 time, or the store's day */
            since: string;
        };
        SetAccountCodes: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description The version that you read. If it is no longer current, nothing is saved */
            version?: number;
            /** @description Bank and cash */
            bank?: string | null;
            /** @description Held by payment providers */
            payment_providers?: string | null;
            /** @description Cash held by carriers */
            carriers?: string | null;
            /** @description Accounts receivable */
            receivable?: string | null;
            /** @description VAT payable */
            vat_payable?: string | null;
            /** @description Sales */
            sales?: string | null;
            /** @description Sales returns and allowances */
            sales_returns?: string | null;
            /** @description Shipping income */
            shipping?: string | null;
            /** @description Cash-on-delivery fees */
            cod_fees?: string | null;
            /** @description Rounding differences */
            rounding?: string | null;
        };
        CloseMonth: {
            /** @description Who says so, for the record. `api` by default. With a store's key it is always the key's holder */
            actor?: string;
            /** @description One of the store's months, such as 2026-03 */
            month: string;
        };
        ProblemDetails: {
            type: string;
            title?: string;
            status: number;
            /** @description The stable name to branch on. */
            code: string;
            detail: string;
            /** @description Says more exactly than `code` why the request was refused. With `params`, a client can write its own message. */
            reason?: string;
            /** @description The field of the request that caused the refusal. */
            field?: string;
            allowed?: string[];
            /** @description With a repeat: what the first request made, and when. */
            first?: {
                id: string;
                at: string;
            };
            params?: components["schemas"]["RefusalParams"];
            errors?: components["schemas"]["FieldError"][];
            shortages?: Record<string, unknown>[];
            /** @description With a conflict: the subject's current state, and the actions that it allows. */
            current?: Record<string, unknown>;
            /** @description With an ambiguous name: everything that it matches. */
            candidates?: string[];
            /** @description With a file that can be read in several ways: what a person must say, and the answers on offer. */
            question?: {
                about: string;
                choices: string[];
            };
        };
        RefusalParams: {
            [key: string]: number | string;
        };
        FieldError: {
            field: string;
            message: string;
        };
        Caller: {
            /** @description The user's, or the key's if it belongs to no user. Two callers with one id are one person. */
            id: string;
            name: string;
            /** @description Null for the operator, who reaches every store. */
            store: string | null;
            permissions: ("access.manage" | "backfills.run" | "books.manage" | "contacts.erase" | "contacts.read" | "discrepancies.accept" | "discrepancies.work" | "events.read" | "operate" | "orders.acknowledge" | "orders.address" | "orders.cancel" | "orders.fulfill" | "orders.hold" | "orders.override" | "orders.place" | "orders.reship" | "payloads.read" | "payments.provide" | "payments.record" | "read" | "references.write" | "refunds.approve" | "refunds.ask" | "relocations.acknowledge" | "relocations.move" | "returns.decide" | "returns.open" | "returns.receive" | "salla.refresh" | "shipments.report" | "shipments.review" | "stock.manage" | "stock.move" | "stock.reserve" | "store.manage" | "warehouse")[];
            /** @description The locations that it is limited to. Null for all. */
            locations: string[] | null;
            /** @description The sources as which it may report a parcel's scans. Null for any. */
            sources: string[] | null;
            /** @description The payment providers that it may act as. Null for any. */
            providers: string[] | null;
            /** @description The systems that it may acknowledge as. Null for any. */
            systems: string[] | null;
            /** @description The ids of others who may be holding this key: whoever issued it, whoever issued theirs, and so on. */
            issuers: string[];
        };
        IssuedKey: {
            /** @description Null for a program's. */
            user_id: string | null;
            /** @description The secret's last characters, to tell keys apart by. */
            hint: string;
            /** @description The ids of others who may be holding it. None of them is a second person to its holder. */
            issuers: string[];
            /** @description Null unless its holder got it by invitation. */
            invited_by: string | null;
            /** @description Who confirmed that it was the invited person who accepted. */
            verified_by: string | null;
            /** Format: date-time */
            revoked_at: string | null;
            revoked_by: string | null;
            /**
             * Format: date-time
             * @description Set from a restore until the operator has confirmed the store. It does not work meanwhile.
             */
            suspended_at: string | null;
            id: string;
            store_id: string;
            name: string;
            /** Format: date-time */
            created_at: string;
            created_by: string;
            /** @enum {string} */
            role: "admin" | "agent" | "finance" | "integrator" | "supervisor" | "viewer" | "warehouse";
            locations: string[] | null;
            sources: string[];
            providers: string[];
            systems: string[];
            secret: string | null;
        };
        Key: {
            /** @description Null for a program's. */
            user_id: string | null;
            /** @description The secret's last characters, to tell keys apart by. */
            hint: string;
            /** @description The ids of others who may be holding it. None of them is a second person to its holder. */
            issuers: string[];
            /** @description Null unless its holder got it by invitation. */
            invited_by: string | null;
            /** @description Who confirmed that it was the invited person who accepted. */
            verified_by: string | null;
            /** Format: date-time */
            revoked_at: string | null;
            revoked_by: string | null;
            /**
             * Format: date-time
             * @description Set from a restore until the operator has confirmed the store. It does not work meanwhile.
             */
            suspended_at: string | null;
            id: string;
            store_id: string;
            name: string;
            /** Format: date-time */
            created_at: string;
            created_by: string;
            /** @enum {string} */
            role: "admin" | "agent" | "finance" | "integrator" | "supervisor" | "viewer" | "warehouse";
            locations: string[] | null;
            sources: string[];
            providers: string[];
            systems: string[];
        };
        User: {
            version: number;
            /**
             * Format: date-time
             * @description Null unless an invitation waits for them.
             */
            invited_until: string | null;
            /**
             * Format: date-time
             * @description Null while the role is the one that they were added with.
             */
            role_set_at: string | null;
            role_set_by: string | null;
            /** Format: date-time */
            removed_at: string | null;
            removed_by: string | null;
            id: string;
            store_id: string;
            name: string;
            /** Format: date-time */
            created_at: string;
            created_by: string;
            /** @enum {string} */
            role: "admin" | "agent" | "finance" | "integrator" | "supervisor" | "viewer" | "warehouse";
            locations: string[] | null;
            sources: string[];
            providers: string[];
            systems: string[];
        };
        Invitation: {
            /** @description To follow the gateway's address. Null in a replay: invite the user again. */
            path: string | null;
            /** Format: date-time */
            expires_at: string;
        };
        SignInLink: {
            /** @description To follow the gateway's address. */
            path: string;
            /** Format: date-time */
            expires_at: string;
        };
        Explanation: {
            order_id: string;
            reference: string | null;
            /** @description To send with a command. */
            version: number | null;
            /** @enum {string} */
            language: "ar" | "en";
            timezone: string;
            summary: string;
            gaps: {
                service: string;
                text: string;
            }[];
            /** @description The open ones, the worst first. */
            discrepancies: components["schemas"]["Discrepancy"][];
            pending: components["schemas"]["Pending"][];
            next_actions: components["schemas"]["NextAction"][];
            /** @description What the order's rules and the caller's key allow now, whether or not it is called for. */
            allowed_commands: string[];
            timeline: components["schemas"]["TimelineEntry"][];
        };
        Discrepancy: {
            id: string;
            store_id: string | null;
            kind: string;
            title: string;
            /** @description Shared by those that one incident would explain. */
            cause: string;
            /** @enum {string} */
            severity: "serious" | "warning";
            /** @description The service that found it. */
            owner: string;
            subject: string;
            order_id: string | null;
            /** @enum {string} */
            state: "accepted" | "closed" | "explained" | "open";
            /** @description Rises when its facts or its state change, and with each fix. */
            version: number;
            detail: string;
            sides: components["schemas"]["Side"][];
            proposed_fix: components["schemas"]["ProposedFix"];
            assignee: string | null;
            opened_at: string;
            closed_at: string | null;
            times_opened: number;
        };
        Side: {
            /** @description Such as `salla`, `ledger` or `warehouse`. */
            source: string;
            /** @description In a few words, without customers' details. */
            value: string;
            /** @description When that was so. */
            at: string;
        };
        ProposedFix: {
            description: string;
            /**
             * @description Sanad applies it by itself, or when a person asks; or else a person does it elsewhere.
             * @enum {string}
             */
            mode: "automatic" | "by_hand" | "on_request";
            /**
             * @description What applying it, or its command, takes.
             * @enum {string|null}
             */
            permission: "access.manage" | "backfills.run" | "books.manage" | "contacts.erase" | "contacts.read" | "discrepancies.accept" | "discrepancies.work" | "events.read" | "operate" | "orders.acknowledge" | "orders.address" | "orders.cancel" | "orders.fulfill" | "orders.hold" | "orders.override" | "orders.place" | "orders.reship" | "payloads.read" | "payments.provide" | "payments.record" | "read" | "references.write" | "refunds.approve" | "refunds.ask" | "relocations.acknowledge" | "relocations.move" | "returns.decide" | "returns.open" | "returns.receive" | "salla.refresh" | "shipments.report" | "shipments.review" | "stock.manage" | "stock.move" | "stock.reserve" | "store.manage" | "warehouse" | null;
            /** @description Words in capitals are for the person to fill in. */
            command: string | null;
        };
        Pending: {
            /** @enum {string} */
            on: "carrier" | "customer" | "inventory" | "provider" | "salla" | "sanad" | "store" | "system" | "warehouse";
            text: string;
            /** @enum {string} */
            step: "acknowledgement" | "address_change" | "cancel" | "confirmation" | "delivery" | "details" | "hold" | "label" | "mapping" | "news" | "payment" | "payment_operation" | "picking" | "pickup" | "refund" | "refund_approval" | "release" | "relocation" | "relocation_acknowledgement" | "remittance" | "restock" | "resume" | "return_approval" | "return_arrival" | "return_inspection" | "return_settlement" | "review" | "stock" | "store_shipping" | "time_write" | "timer" | "unbarring" | "warehouse_acceptance";
            since: string;
            /** @description The return, refund, fulfillment, shipment, line or system concerned. */
            id: string | null;
            /** @description Its owner's or a person's own words. */
            detail: string | null;
        };
        NextAction: {
            description: string;
            /** @description Words in capitals are for the person to fill in. */
            command: string | null;
            /** @enum {string|null} */
            permission: "access.manage" | "backfills.run" | "books.manage" | "contacts.erase" | "contacts.read" | "discrepancies.accept" | "discrepancies.work" | "events.read" | "operate" | "orders.acknowledge" | "orders.address" | "orders.cancel" | "orders.fulfill" | "orders.hold" | "orders.override" | "orders.place" | "orders.reship" | "payloads.read" | "payments.provide" | "payments.record" | "read" | "references.write" | "refunds.approve" | "refunds.ask" | "relocations.acknowledge" | "relocations.move" | "returns.decide" | "returns.open" | "returns.receive" | "salla.refresh" | "shipments.report" | "shipments.review" | "stock.manage" | "stock.move" | "stock.reserve" | "store.manage" | "warehouse" | null;
            /** @description The caller has that permission. */
            allowed: boolean;
            discrepancy_id: string | null;
        };
        TimelineEntry: {
            /** @description When it was so, by its source's clock. */
            at: string;
            /** @description When Sanad learned of it, if that is known and was another time. */
            recorded_at: string | null;
            /** @enum {string} */
            service: "inventory" | "orders" | "reconciliation" | "shipments";
            /** @description Who says so. */
            source: string;
            text: string;
            /** @description How it came to be known, or a person's reason. */
            cause: string;
            /** @description Shared by everything that followed from one webhook or request. */
            correlation_id: string | null;
        };
        SystemStatus: {
            services: ({
                name: string;
                ready: boolean;
                error: string;
            } | {
                name: string;
                ready: boolean;
                /** @description Why it is not ready. */
                unready: string | null;
                outbox: {
                    pending: number;
                    oldest_seconds: number;
                    /** @description The WAL that Debezium's slot keeps on the disk. */
                    slot_bytes: number;
                    /** @description Why it is making no progress, or null. */
                    stalled: string | null;
                };
                /** @description Null for a service that consumes nothing. `lag` is null while the bus cannot be asked. */
                consumer: {
                    joined: boolean;
                    stalled: string | null;
                    lag: number | null;
                } | null;
                dead_letters: number;
                jobs: components["schemas"]["JobStatus"][];
                /** @description The newest hundred. */
                findings: components["schemas"]["StoredFinding"][];
            })[];
            /** @description The gateway's own. */
            jobs: components["schemas"]["JobStatus"][];
        };
        JobStatus: {
            name: string;
            /**
             * @description `waiting`: for the database, Salla, another service or the clock. `stuck`: a step has stopped making progress.
             * @enum {string}
             */
            state: "failing" | "running" | "stuck" | "waiting";
            cause: string | null;
            since: string | null;
            /** @description Tasks that keep failing. The job goes on with the others. */
            set_aside: number;
        };
        StoredFinding: {
            /** @description What it is about, such as `order:123`. */
            subject: string;
            /** @description What is wrong, in a sentence without customers' details. */
            detail: string;
            /** @description Such as `dead_letter` or `total_mismatch`. */
            kind: string;
            /** @description The order concerned. */
            order_id: string | null;
            /**
             * @description How soon a person should look.
             * @enum {string}
             */
            severity: "serious" | "unknown" | "warning";
            /** @description The sources that disagree, if the finding is a comparison. */
            sides: components["schemas"]["Side"][] | null;
            /** @description The id of the hold, journal entry or payment operation at fault. */
            ref: string | null;
            store_id: string;
            raised_at: string;
        };
        Republication: {
            /** @enum {string} */
            state: "completed" | "running";
            requested_at: string;
            /** @description The events so far. */
            published: number;
        };
        StoreErasure: {
            /**
             * @description `partial` if a service was down when it was asked for. Ask again.
             * @enum {string}
             */
            state: "completed" | "partial" | "running";
            erased_at: string;
        };
        Recovery: {
            /** @description Set while PostgreSQL may have been restored or may only have failed over, and nobody has said which. */
            suspected: {
                /** @description The backup's cut. */
                from: string;
                /** @description The restore. */
                until: string;
                is_loss_proven: boolean;
            } | null;
            stores: components["schemas"]["WaitingStore"][];
        };
        WaitingStore: {
            id: string;
            name: string;
            /** @description Set until its writes are resumed. */
            restored: components["schemas"]["LostTime"] | (null);
            /** @description Set while the operator can still say that nothing was lost. */
            suspected: components["schemas"]["LostTime"] | (null);
            /** @description Its keys and webhooks wait until its erasures and revocations have been repeated. */
            is_unconfirmed: boolean;
            refresh_paused: boolean;
        };
        LostTime: {
            /** @description The backup's cut. */
            from: string;
            /** @description The restore. */
            until: string;
        };
        FileSummary: {
            sheets: components["schemas"]["SheetSummary"][];
            unread_sheets: string[];
        };
        SheetSummary: {
            /** @description Null for a CSV file. */
            sheet: string | null;
            /** @description The header that each column was read from. */
            columns: {
                [key: string]: string;
            };
            unread_columns: string[];
            /** @description What its name, title or headers gave for every row, such as a `location` or a `currency`. */
            applied: {
                [key: string]: string;
            };
        };
        StatementPreview: {
            lines: number;
            not_delivered: number;
            /** @description The sum of the other lines. `currency` is null for those that name none, which are in their order's. */
            remitted: {
                amount: string;
                currency: string | null;
            }[];
            file: components["schemas"]["FileSummary"];
        };
        StoreView: {
            /** @description The Salla merchant id. */
            id: string;
            /** @description The store's name. */
            name: string;
            /** @description The IANA zone of the store's day. */
            timezone: string;
            /**
             * @description Who decides how much stock there is.
             * @enum {string}
             */
            stock_owner: "ledger" | "salla" | "unknown";
            /** @description When the store was added. */
            connected_at: string;
            /** @description Sanad's access to Salla. */
            connection: components["schemas"]["Connection"] | (null);
            /** @description Every branch that the store has had, and its other places. Null until there is one. */
            locations: components["schemas"]["Location"][] | null;
            /** @description The switches. */
            automation: components["schemas"]["Automation"] | (null);
            /** @description When each switch took effect. */
            automation_since: components["schemas"]["AutomationSince"] | (null);
            /** @description Sanad sends no write to Salla, whoever asks. */
            writes_paused: boolean | null;
            /** @description Since a restore, Sanad does not refresh its token. */
            refresh_paused: boolean | null;
            /** @description Set from a restore until a person resumes the store's writes. */
            restored: components["schemas"]["LostTime"] | (null);
            /** @description Declared to hold no real orders, so a simulated warehouse, provider or Salla may act on it. */
            test_store: boolean | null;
            version: number;
        };
        Connection: {
            /**
             * @description Whether Sanad can call Salla.
             * @enum {string}
             */
            state: "checking" | "connected" | "needs_authorization" | "no_token" | "trial" | "uninstalled" | "unknown";
            /** @description What went wrong, in a sentence. */
            reason: string | null;
            /** @description The tokens came from the merchant installing the app, and were not pasted. */
            installed: boolean;
        };
        Location: {
            /** @description Salla's branch id, or the id that the place was added under. */
            id: string;
            /** @description Its name. */
            name: string | null;
            /** @description `branch` or `warehouse`. */
            type: string | null;
            /** @description False once it is switched off or no longer listed. */
            active: boolean;
            /** @description The store's main branch. */
            is_default: boolean;
            /** @description It takes cash on delivery. */
            takes_cod: boolean | null;
            /** @description It holds stock. */
            holds_stock: boolean | null;
            /** @description It ships orders. */
            ships: boolean | null;
            /** @description True for a place that is not a Salla branch. */
            outside_salla: boolean | null;
            /** @description Its city, as Salla names it. */
            city: string | null;
            /** @description The same in English. */
            city_en: string | null;
        };
        Automation: {
            /** @description It releases orders to the warehouse. */
            fulfillment: boolean;
            /** @description It writes statuses back to Salla. */
            status: boolean;
            /** @description It writes pickup times back to Salla. */
            pickup: boolean;
            /** @description It pushes stock changes to Salla. */
            stock: boolean;
        };
        AutomationSince: {
            /** @description Since when it releases orders to the warehouse. */
            fulfillment: string | null;
            /** @description Since when it writes statuses back to Salla. */
            status: string | null;
            /** @description Since when it writes pickup times back to Salla. */
            pickup: string | null;
            /** @description Since when it pushes stock changes to Salla. */
            stock: string | null;
        };
        Preview: {
            store: components["schemas"]["Store"];
            effects: string[];
        };
        Store: {
            /** @description The Salla merchant id. */
            id: string;
            /** @description The store's name. */
            name: string;
            /** @description The IANA zone of the store's day. */
            timezone: string;
            /**
             * @description Who decides how much stock there is.
             * @enum {string}
             */
            stock_owner: "ledger" | "salla" | "unknown";
            /** @description When the store was added. */
            connected_at: string;
            /** @description Sanad's access to Salla. */
            connection: components["schemas"]["Connection"] | (null);
            /** @description Every branch that the store has had, and its other places. Null until there is one. */
            locations: components["schemas"]["Location"][] | null;
            /** @description The switches. */
            automation: components["schemas"]["Automation"] | (null);
            /** @description When each switch took effect. */
            automation_since: components["schemas"]["AutomationSince"] | (null);
            /** @description Sanad sends no write to Salla, whoever asks. */
            writes_paused: boolean | null;
            /** @description Since a restore, Sanad does not refresh its token. */
            refresh_paused: boolean | null;
            /** @description Set from a restore until a person resumes the store's writes. */
            restored: components["schemas"]["LostTime"] | (null);
            /** @description Declared to hold no real orders, so a simulated warehouse, provider or Salla may act on it. */
            test_store: boolean | null;
        };
        StoreCheck: {
            scopes: components["schemas"]["ScopeCheck"][];
            /**
             * @description The events that have no subscription, and those whose subscription is not known to be signed with the current
             *     secret. Both are null without a webhook URL, or if the subscriptions could not be read.
             */
            subscriptions: {
                url: string | null;
                missing: string[] | null;
                unsigned: string[] | null;
            };
            assumptions: components["schemas"]["Assumption"][];
        };
        ScopeCheck: {
            scope: string;
            needed_for: string;
            /** @description Null if a read could not tell, or for a write scope that Salla has neither listed nor refused. */
            granted: boolean | null;
        };
        Assumption: {
            assumption: string;
            /** @description Null if this store cannot show it. */
            holds: boolean | null;
            detail: string | null;
        };
        StoreStatus: {
            id: string;
            slug: string | null;
            name: string | null;
            custom: boolean;
        };
        Subscribed: {
            added: string[];
            /** @description Events whose existing subscription has been given the current secret. */
            signed: string[];
            /** @description Events that Salla lists no subscription for. */
            missing: string[];
            /** @description Events whose subscription is not known to be signed with the current secret. Ingress refuses an unsigned webhook. */
            unsigned: string[];
        };
        OrderStates: {
            /**
             * @description Has the store accepted the order?
             * @enum {string}
             */
            commercial: "cancelled" | "closed" | "confirmed" | "on_hold" | "pending" | "unknown";
            /**
             * @description What happened to the money?
             * @enum {string}
             */
            payment: "authorized" | "captured" | "failed" | "partially_captured" | "partially_refunded" | "pending" | "refunded" | "unknown" | "voided";
            /**
             * @description What was promised to the warehouse, and what is done?
             * @enum {string}
             */
            fulfillment: "allocated" | "fulfilled" | "partially_fulfilled" | "picking" | "unallocated" | "unknown";
            /**
             * @description Where are the parcels?
             * @enum {string}
             */
            shipping: "delivered" | "exception" | "in_transit" | "label_created" | "not_shipped" | "unknown";
            /**
             * @description Is anything coming back?
             * @enum {string}
             */
            return: "approved" | "completed" | "inspected" | "none" | "received" | "requested" | "unknown";
        };
        Milestones: {
            /** @description Money was taken. */
            paid: boolean;
            /** @description Goods left the store. */
            shipped: boolean;
            /** @description Goods reached the customer. */
            delivered: boolean;
        };
        SallaStatus: {
            /** @description Such as `under_review`. */
            slug: string | null;
            /** @description Its name, usually Arabic. */
            name: string | null;
            /** @description The id of the store's own status. */
            custom_id: string | null;
            /** @description The name of the store's own status. */
            custom_name: string | null;
        };
        Money: {
            /** @description A decimal in major units with exactly the currency's decimals: 129.50 for SAR, 1.250 for KWD. */
            amount: string;
            /** @description The ISO 4217 code. */
            currency: string;
        };
        Discount: {
            /** @description The coupon's or offer's code. */
            code: string | null;
            /** @description Salla's word for its kind. */
            type: string | null;
            amount: components["schemas"]["Money"];
            /** @description What it takes off shipping. */
            shipping_amount: components["schemas"]["Money"] | (null);
        };
        OrderLine: {
            /** @description Salla's order item id, or the line's place in another channel's order, from 1. */
            id: string;
            /** @description PRODUCT_ID, PRODUCT_ID:VARIANT_ID, or an id of your own. Where Salla names none, the item that the line was matched to. */
            item: string | null;
            /** @description A label only: it may be missing or repeated. */
            sku: string | null;
            /** @description The product's name. */
            name: string | null;
            /** @description Units ordered. Null if the line has a `fractional_quantity`. */
            quantity: number | null;
            /** @description The price without tax. */
            unit_price: components["schemas"]["Money"] | (null);
            /** @description The discount on the line. */
            discount: components["schemas"]["Money"] | (null);
            /** @description The tax on all of the line's units. */
            tax: components["schemas"]["Money"] | (null);
            /** @description The tax rate as a decimal. */
            tax_percent: string | null;
            /** @description The line's total. Salla's includes tax and discount in some payloads and not in others. Another channel's includes both. */
            total: components["schemas"]["Money"] | (null);
            /** @description For goods that are sold by weight or length: the quantity as a decimal, such as `0.5`. Such a line moves no stock, and goes to no warehouse. */
            fractional_quantity: string | null;
            /** @description False for a digital product or a service, which goes to no warehouse. Null counts as true. */
            requires_shipping: boolean | null;
            /** @description All of the line's units, after their share of every discount, without VAT. This and the next three are null while the order's `charges` are. */
            net: components["schemas"]["Money"] | (null);
            /** @description The VAT on `net`. */
            vat: components["schemas"]["Money"] | (null);
            /** @description `net` plus `vat`. */
            gross: components["schemas"]["Money"] | (null);
            /** @description A percentage with two decimals, such as 15.00. */
            vat_rate: string | null;
        };
        AllocatedUnits: {
            /** @description The line's id. */
            line_id: string;
            /** @description The branch. */
            branch_id: string;
            /** @description How many. */
            quantity: number;
        };
        PaymentTotals: {
            authorized: components["schemas"]["Money"];
            captured: components["schemas"]["Money"];
            refunded: components["schemas"]["Money"];
            /** @description Null unless cash is or was to be collected. */
            cod: components["schemas"]["CashOnDelivery"] | (null);
        };
        CashOnDelivery: {
            /**
             * @description Who has the cash.
             * @enum {string}
             */
            state: "collected" | "due" | "remitted" | "unknown";
            amount: components["schemas"]["Money"];
            remitted: components["schemas"]["Money"];
        };
        Invoice: {
            /** @description Salla's id. */
            id: string;
            /** @description The number that is printed on it. */
            number: string | null;
            /** @description Salla's label, in any language. Go by `kind`. */
            type: string | null;
            /** @description When it was issued. Midnight if Salla gave only the day. */
            issued_at: string | null;
            /** @description Tax included. */
            total: components["schemas"]["Money"] | (null);
            /** @description Its tax. */
            tax: components["schemas"]["Money"] | (null);
            /** @description `invoice` or `credit_note`. Each kind is numbered separately. */
            kind: string | null;
            /** @description For a credit note, the `number` of the invoice that it credits. */
            credited_invoice: string | null;
        };
        Handling: {
            /** @description The kind of each hold that stands, such as `manual` or `short_pick`. */
            holds: string[];
            /** @description Oldest first. */
            fulfillments: components["schemas"]["FulfillmentSummary"][];
            /** @description Oldest first. */
            reships: components["schemas"]["ReshipSummary"][];
            /** @description Oldest first. */
            returns: components["schemas"]["ReturnSummary"][];
            /** @description The newest one. */
            request: components["schemas"]["RequestSummary"] | (null);
            /** @description Cancelled after part of a Salla order had left. Its lines and total still include them. Null if none. */
            cancelled_units: components["schemas"]["EventLineUnits"][] | null;
        };
        FulfillmentSummary: {
            /** @description A UUID. */
            id: string;
            /** @description Where from. */
            location: string;
            /** @description The reship that it is for. Null for the order's own units. */
            reship_id: string | null;
            /** @description `queued`, `sent`, `accepted`, `picking`, `packed`, `partly_shipped`, `shipped`, `short`, `stopping` or `stopped`. */
            state: string;
            /** @description What was asked. */
            lines: components["schemas"]["EventLineUnits"][];
            /** @description What has left. */
            shipped: components["schemas"]["EventLineUnits"][];
        };
        EventLineUnits: {
            /** @description The line's id. */
            id: string;
            /** @description How many. */
            quantity: number;
        };
        ReshipSummary: {
            /** @description A UUID. */
            id: string;
            /** @description What goes out. */
            lines: components["schemas"]["EventLineUnits"][];
            /** @description What has not left is no longer to go. */
            withdrawn: boolean;
        };
        ReturnSummary: {
            /** @description A UUID. */
            id: string;
            /** @description `requested`, `approved`, `received`, `inspected`, `completed`, `rejected` or `withdrawn`. */
            state: string;
            /** @description They never reached the customer. */
            undelivered: boolean;
            /** @description Where they were received. */
            location: string | null;
            /** @description What is expected. */
            lines: components["schemas"]["EventLineUnits"][];
            /** @description What has arrived. */
            received: components["schemas"]["EventLineUnits"][];
            /** @description What went back on the shelf. */
            restocked: components["schemas"]["EventLineUnits"][];
            /** @description What cannot be sold again. */
            written_off: components["schemas"]["EventLineUnits"][];
            /** @description Once it is completed: `refund`, `replace` or `none`. */
            resolution: string | null;
        };
        RequestSummary: {
            /** @description A UUID. */
            id: string;
            /** @description `cancel` or `address_change`. */
            kind: string;
            /** @description `pending`, then `accepted`, `rejected` or, for an address change, `fulfillment_recreated`. */
            state: string;
        };
        Charge: {
            /** @description `shipping`, `cod_fee`, or `rounding` for what the other parts leave unexplained of the order's total and tax. */
            kind: string;
            net: components["schemas"]["Money"];
            vat: components["schemas"]["Money"];
            gross: components["schemas"]["Money"];
            /** @description A percentage with two decimals, such as 15.00. */
            vat_rate: string;
        };
        Person: {
            /** @description The full name. */
            name: string | null;
            /** @description The phone number as Salla gave it. */
            phone: string | null;
            /** @description The e-mail address. */
            email: string | null;
        };
        Address: {
            /** @description The country's code or name. */
            country: string | null;
            /** @description The city's name. */
            city: string | null;
            /** @description The district or block. */
            district: string | null;
            /** @description The street or its number. */
            street: string | null;
            /** @description The address as one line. */
            line: string | null;
            /** @description The postal code. */
            postal_code: string | null;
            /** @description The Saudi National Address code. */
            short_address: string | null;
            /** @description The building number. */
            building_number: string | null;
            /** @description The additional number. */
            additional_number: string | null;
        };
        OrderView: {
            /** @description Salla's order id, up to 19 digits, or a UUID for another channel's order. Unique within its store. */
            id: string;
            /** @description The order number that people see. */
            reference: string | null;
            /** @description True once the time, status, total and lines are known. Book an order only then. */
            complete: boolean;
            /** @description True if it was placed before the store was connected, or the store is not connected yet. */
            historical: boolean;
            /** @description When the order was placed. */
            placed_at: string | null;
            /**
             * @description The headline, for lists.
             * @enum {string}
             */
            status: "awaiting_payment" | "cancelled" | "delivered" | "draft" | "in_progress" | "on_hold" | "pending_inventory" | "ready_to_ship" | "returned" | "returning" | "shipped" | "under_review" | "unknown";
            states: components["schemas"]["OrderStates"];
            milestones: components["schemas"]["Milestones"];
            /** @description The status as Salla last gave it, even one that Sanad does not know. */
            salla_status: components["schemas"]["SallaStatus"] | (null);
            /** @description Salla's customer id. */
            customer_id: string | null;
            /** @description Salla's slug, such as `mada`, `bank` or `cod`. */
            payment_method: string | null;
            /** @description The branch or other location that ships or hands over the order. */
            branch_id: string | null;
            /** @description The total, tax included. Salla's is the truth even where the parts do not add up. */
            total: components["schemas"]["Money"] | (null);
            /** @description The lines, before discounts and tax. */
            subtotal: components["schemas"]["Money"] | (null);
            /** @description Shipping, before tax. */
            shipping_cost: components["schemas"]["Money"] | (null);
            /** @description The fee for cash on delivery. */
            cod_fee: components["schemas"]["Money"] | (null);
            /** @description All tax on the order. */
            tax: components["schemas"]["Money"] | (null);
            /** @description The tax rate as a decimal, such as 15.00. */
            tax_percent: string | null;
            /** @description The discounts applied. */
            discounts: components["schemas"]["Discount"][];
            /** @description What is collected at the door: for cash on delivery, the total less any part payment. Zero if prepaid, cancelled or returned undelivered. Null while the payment method is unknown. */
            amount_to_collect: components["schemas"]["Money"] | (null);
            /** @description What was ordered. */
            lines: components["schemas"]["OrderLine"][];
            /** @description What deserves a look: `total_mismatch`, `amount_rounded`, `unknown_status`, `missing_in_salla`, `payment_conflict`, `shipment_conflict`. */
            flags: string[];
            /** @description Which of `placed_at`, `status`, `total` and `lines` Salla has yet to give. Empty once `complete`. */
            lacks: string[] | null;
            /**
             * @description What its status means in its store, or `dormant` if it is not closed and has been idle for 30 days.
             * @enum {string|null}
             */
            activity: "closed" | "dormant" | "open" | "shipped" | "unknown" | null;
            /** @description Where each unit is, if a relocation has split the order between branches. Otherwise all are at `branch_id`. */
            allocation: components["schemas"]["AllocatedUnits"][] | null;
            /** @description Where it was sold. Null for Salla. */
            channel: string | null;
            /** @description Why another channel's order is on hold or cancelled, such as `insufficient_stock`, `payment_declined` or `timed_out`. */
            stop_reason: string | null;
            /** @description Null until the total is known. */
            payments: components["schemas"]["PaymentTotals"] | (null);
            /** @description Salla's invoices, oldest first. Null if there is none. */
            invoices: components["schemas"]["Invoice"][] | null;
            /** @description Holds, fulfillments, reships, returns and requests. Null until it has any. */
            handling: components["schemas"]["Handling"] | (null);
            /** @description Priced options of the order itself, such as gift wrap. Each is a charge of its own, with no item. Null if there is none. */
            options: components["schemas"]["OrderLine"][] | null;
            /** @description With the lines and options, their `gross` adds up to `total` and their `vat` to `tax`, exactly. Null while the order's lines or its VAT are unknown. */
            charges: components["schemas"]["Charge"][] | null;
            /** @description SAR for one unit of the order's currency. Null for an order in SAR, or if Salla has given none. */
            exchange_rate: string | null;
            /** @description The ISO 3166 code of the country in the shipping address. */
            destination_country: string | null;
            version: number;
            updated_at: string;
        };
        PlacementView: {
            order_id: string;
            workflow: number;
            policy_version: number;
            rules: components["schemas"]["Rules"];
            /** @enum {string} */
            phase: "cancelled" | "cancelling" | "confirmed" | "on_hold" | "placing";
            stop: {
                reason: string;
                detail: string;
            } | null;
            reservation_id: string | null;
            steps: (components["schemas"]["OperationView"] | components["schemas"]["StockStep"])[];
            waiting: components["schemas"]["Wait"][];
            due_at: string | null;
            next_actions: ("cancel" | "resume")[];
        };
        Rules: {
            /** @enum {string} */
            sequence: "authorize_then_reserve" | "both_at_once" | "from_hold" | "reserve_then_authorize";
            /** @enum {string} */
            capture_on: "confirmation" | "shipping";
            hold_seconds: number;
            max_age_seconds: number;
            transfer_seconds: number;
            retry_seconds: number;
            /** @enum {string} */
            past_cap: "hold" | "refuse";
        };
        OperationView: {
            /** @description For a refund: what it is made of. */
            shares?: components["schemas"]["RefundShares"] | (null);
            /** @description For a refund by line. */
            lines?: components["schemas"]["RefundedLine"][];
            approved_by?: string | null;
            split_id?: string | null;
            id: string;
            order_id: string;
            /** @enum {string} */
            kind: "authorize" | "capture" | "refund" | "void";
            /** @enum {string} */
            state: "awaiting_approval" | "declined" | "failed" | "pending" | "succeeded" | "to_record" | "unknown";
            amount: components["schemas"]["Money"];
            /** @enum {string} */
            via: "outside" | "provider" | "salla" | "salla_dashboard";
            provider: string | null;
            method: string | null;
            concerns: string | null;
            reference: string | null;
            detail: string | null;
            actor: string;
            reason: string | null;
            asked_at: string;
            ended_at: string | null;
        };
        RefundShares: {
            goods: components["schemas"]["Money"];
            discount: components["schemas"]["Money"];
            shipping: components["schemas"]["Money"];
            fees: components["schemas"]["Money"];
            tax: components["schemas"]["Money"];
            overpayment: components["schemas"]["Money"];
        };
        RefundedLine: {
            /** @description The line's id. */
            id: string;
            /** @description How many. Zero in the later parts of a refund that was split across payments. */
            quantity: number;
            amount: components["schemas"]["Money"];
        };
        StockStep: {
            /** @enum {string} */
            kind: "allocate" | "claim" | "release" | "reserve";
            reservation_id: string;
            /** @enum {string} */
            state: "failed" | "pending" | "succeeded";
            detail: string | null;
            asked_at: string;
            ended_at: string | null;
        };
        Wait: {
            /**
             * @description `repay` is a refund of cash or of a transfer, which Sanad cannot send.
             * @enum {string}
             */
            step: "allocate" | "authorize" | "capture" | "claim" | "confirm" | "pay" | "refund" | "release" | "repay" | "reserve" | "ship" | "void";
            /**
             * @description `queue` is a place in the queue for a peer that has been silent. `timer` is the delay before a retry.
             * @enum {string}
             */
            on: "customer" | "inventory" | "person" | "provider" | "queue" | "timer" | "warehouse";
        };
        PlacementStatus: {
            waiting: components["schemas"]["Waiting"];
            max_waiting: number;
            /** Format: date-time */
            waiting_since: string | null;
            peers: {
                peer: string;
                /** @enum {string} */
                mode: "degraded" | "draining" | "normal";
                queued: number;
                /** Format: date-time */
                unanswered_since: string | null;
            }[];
        };
        Waiting: {
            provider: number;
            inventory: number;
        };
        PaymentsView: {
            authorized?: components["schemas"]["Money"];
            captured?: components["schemas"]["Money"];
            refunded?: components["schemas"]["Money"];
            /** @description Null unless cash is or was to be collected. */
            cod?: components["schemas"]["CashOnDelivery"] | (null);
            /** @enum {string} */
            state: "authorized" | "captured" | "failed" | "partially_captured" | "partially_refunded" | "pending" | "refunded" | "unknown" | "voided";
            refunding?: components["schemas"]["Money"];
            refundable?: components["schemas"]["Money"];
            refund_due?: components["schemas"]["Money"];
            /** @description Salla shows a refund whose amount a person must record from its dashboard. */
            salla_refund_unclear: boolean;
            entries: components["schemas"]["EntryView"][];
            operations: components["schemas"]["OperationView"][];
        };
        EntryView: {
            /** @description A UUID. A refund that was asked of Sanad has the refund's. */
            id: string;
            /**
             * @description What happened.
             * @enum {string}
             */
            kind: "authorization" | "capture" | "match" | "refund" | "remittance" | "reversal" | "unknown" | "void";
            /** @description Null if Salla told of a refund and not of its amount. */
            amount: components["schemas"]["Money"] | (null);
            /** @description Such as `mada`, `bank` or `cod`. */
            method: string | null;
            /** @description Who says so: `salla_order`, `salla_transaction`, `salla_refund`, `salla`, `salla_dashboard`, `provider`, `outside`, `delivery`, `statement` or `sanad`. */
            source: string;
            /** @description Its id at the provider, the bank or Salla. */
            reference: string | null;
            /** @description For a reversal or a match, the entry's id. Otherwise the `reference` of the authorization or capture that it acts on. */
            concerns: string | null;
            /** @description When it happened. */
            occurred_at: string;
            /** @description Who recorded it. */
            actor: string;
            /** @description Why. */
            reason: string | null;
            /** @description Why it moves no money. Null if it counts. */
            set_aside: string | null;
            /** @description For a refund: what it is made of. */
            shares: components["schemas"]["RefundShares"] | (null);
            /** @description For a refund by line. */
            lines: components["schemas"]["RefundedLine"][];
            reversed: boolean;
            /** @description The reversed entry that this one books again. */
            restores: string | null;
            next_actions: ("restore" | "reverse")[];
        };
        PaymentCommand: {
            /** @description A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
            event_id: string;
            /** @description `payment.authorize`, `.capture`, `.void` or `.refund`; or `payment.query`, which asks what became of one. Skip types that you do not know. */
            type: string;
            /** @description The store's Salla merchant id. */
            store_id: string;
            /** @description The order concerned. */
            order_id: string;
            /** @description The provider that is to answer. The others skip it. */
            provider: string;
            /** @description For every type. */
            operation: components["schemas"]["PaymentOperation"] | (null);
        };
        PaymentOperation: {
            /** @description The idempotency key. A new try has a new id. */
            id: string;
            /** @description `authorize`, `capture`, `void` or `refund`. */
            kind: string;
            amount: components["schemas"]["Money"];
            /** @description Such as `mada`. */
            method: string | null;
            /** @description For `authorize`: the provider's own token for the means of payment. */
            token: string | null;
            /** @description The provider's `reference` of the authorization to capture or void, or of the capture to refund. */
            concerns: string | null;
        };
        CommandsView: {
            order_id: string;
            version: number;
            commands: {
                /** @enum {string} */
                command: "cancel" | "cancel_lines" | "change_address" | "fulfill" | "hold" | "open_return" | "refund" | "release" | "reship";
                allowed: boolean;
                why_not: string | null;
                refusal: {
                    /** @enum {string} */
                    reason: "address_change_after_completion" | "address_change_after_shipping" | "address_changes_off" | "address_needs_coordinates" | "address_too_vague" | "address_unchanged" | "alerts_have_no_channel" | "already_refunded_too_high" | "amount_in_other_currency" | "amount_invalid" | "approver_key_from_asker" | "asker_key_from_approver" | "backfill_cancelled" | "backfill_days_reversed" | "backfill_ends_too_early" | "backfill_not_found" | "backfill_too_early" | "booking_system_unknown" | "booking_version_ahead" | "books_behind" | "bulk_preview_used_up" | "bundle_component_invalid" | "bundle_components_mismatch" | "bundle_components_unknown" | "cancel_cannot_be_confirmed_by_hand" | "cancel_exceeds_unshipped" | "carrier_has_no_secret" | "carrier_needs_names" | "carrier_not_found" | "cause_has_nothing_open" | "conflict_not_open" | "correction_impossible" | "correction_time_unusable" | "count_file_repeated" | "count_in_future" | "count_not_held" | "count_reference_taken" | "count_time_needed" | "data_lost" | "dead_letter_not_found" | "dead_letter_waits" | "delivery_not_pending" | "discrepancy_changed" | "discrepancy_not_found" | "discrepancy_not_open" | "discrepancy_unconfirmed" | "drain_branch_unusable" | "erasure_blocked_by_open_orders" | "erasure_needs_one_subject" | "field_not_in_range" | "field_not_one_of" | "field_not_text" | "field_read_only" | "field_required" | "fix_is_manual" | "fulfillment_excess_on_unknown_line" | "fulfillment_has_no_excess" | "fulfillment_not_at_location" | "fulfillment_not_at_warehouse" | "fulfillment_not_found" | "fulfillment_shipped_no_excess" | "grant_location_unknown" | "grant_not_for_role" | "hold_needs_fulfillment_override" | "hold_not_releasable" | "inspection_exceeds_received" | "invitation_ended" | "item_has_no_stock" | "item_id_is_sku" | "item_id_misspelled" | "item_owned_by_salla" | "journal_entry_not_found" | "journal_full" | "key_needs_holder" | "key_needs_role" | "key_not_bound" | "key_not_found" | "key_not_invited" | "key_suspended" | "label_has_no_waybill" | "label_not_overdue" | "label_of_other_parcel" | "label_review_needs_shipment" | "label_shipment_unknown" | "last_admin" | "line_located_by_salla" | "line_unknown" | "link_needs_key" | "location_exists" | "location_not_active" | "location_not_allowed" | "location_unknown" | "locations_only_for_warehouse" | "mapping_is_empty" | "mapping_item_unknown" | "month_before_connection" | "month_has_unread_orders" | "month_not_ended" | "movement_is_zero" | "movement_must_add" | "movement_must_remove" | "movement_order_not_allowed" | "movement_reference_not_allowed" | "movement_repeated" | "name_taken" | "no_longer_admin" | "no_time_to_send" | "no_webhook_url" | "not_a_test_store" | "not_a_third_person" | "observation_not_found" | "observation_status_unusable" | "observation_time_unusable" | "operation_not_found" | "operation_not_unknown" | "order_already_released" | "order_at_other_location" | "order_being_cancelled" | "order_cancelled" | "order_cannot_be_released" | "order_closed" | "order_details_incomplete" | "order_fully_shipped" | "order_has_no_hold" | "order_has_no_refundable_balance" | "order_has_nothing_to_return" | "order_has_outside_label" | "order_has_pending_request" | "order_list_full" | "order_name_ambiguous" | "order_needs_salla_token" | "order_not_found" | "order_not_in_salla" | "order_not_shipped" | "order_partly_shipped" | "order_placement_on_hold" | "order_request_not_found" | "order_reship_not_found" | "order_search_empty" | "order_shipped_lines_unknown" | "order_stock_not_found" | "order_unconfirmed_for_partial_cancel" | "order_unpaid" | "order_version_stale" | "parcel_not_found" | "parcel_not_in_salla" | "parcels_not_allowed" | "payload_erased" | "payment_is_zero" | "payment_total_unknown" | "period_reversed" | "permission_missing" | "placement_backlog_full" | "placement_belongs_to_salla" | "placement_discount_too_large" | "placement_fee_needs_cod" | "placement_has_no_location" | "placement_needs_ledger_stock" | "placement_not_resumable" | "placement_prepaid_as_cod" | "placement_reference_taken" | "placement_takes_no_provider" | "placement_total_too_large" | "push_needs_ledger" | "receipt_exceeds_return" | "reconciliation_not_found" | "recovery_changed" | "reference_has_other_amount" | "reference_has_other_lines" | "reference_limit_reached" | "refresh_not_in_salla" | "refresh_token_needs_sole_holder" | "refresh_token_reused" | "refund_approved_by_asker" | "refund_capture_unknown" | "refund_earlier_amount_unknown" | "refund_exceeds_capture" | "refund_exceeds_captured" | "refund_exceeds_line" | "refund_is_zero" | "refund_line_repeated" | "refund_line_unknown" | "refund_may_be_paid" | "refund_needs_amount_or_lines" | "refund_needs_no_approval" | "refund_not_supported_by_salla" | "refund_not_waiting" | "refund_of_outside_payment" | "refund_of_tabby_payment" | "refund_order_incomplete" | "refund_shipping_needs_lines" | "refund_via_needs_salla_order" | "refunds_paused_by_restore" | "relocation_action_not_allowed" | "relocation_key_not_found" | "relocation_key_reused" | "relocation_line_unmatched" | "relocation_not_a_salla_order" | "relocation_not_found" | "relocation_not_moved" | "relocation_nothing_at_source" | "relocation_order_incomplete" | "relocation_order_missing" | "relocation_order_not_open" | "relocation_order_status" | "relocation_source_unknown" | "relocation_system_unknown" | "remittance_needs_cod" | "replay_failed_again" | "replay_too_old" | "report_field_required" | "report_revision_unknown" | "request_already_sent" | "request_not_pending" | "request_outcome_pending" | "reservation_closed" | "reservation_lines_differ" | "reservation_not_found" | "reservation_of_other_order" | "reservation_revision_taken" | "reserved_units_shipped" | "reship_after_refund" | "reship_collect_too_high" | "reship_exceeds_shipped" | "reship_finished" | "reship_needs_collect" | "reship_needs_location" | "reship_repeats_units" | "restore_of_manual_entry" | "return_earlier_refund_unclear" | "return_exceeds_shipped" | "return_inspection_conflicts" | "return_not_found" | "return_order_incomplete" | "return_received_elsewhere" | "return_refunds_in_doubt" | "return_step_not_allowed" | "reversal_exceeds_captured" | "reversal_of_provider_payment" | "reversal_of_salla_payment" | "reversed_entry_not_found" | "reviewer_is_not_caller" | "salla_order_holds_stock" | "shipment_not_found" | "shipment_not_in_salla" | "sign_in_failed" | "signed_in_as_another" | "source_not_allowed" | "statement_not_found" | "status_mapped_twice" | "step_exceeds_reserved" | "step_exceeds_shipped" | "stock_count_not_found" | "stock_date_invalid" | "stock_differences_changed" | "stock_item_not_found" | "stock_line_not_found" | "stock_return_exceeds_shipped" | "stock_rule_repeated" | "stock_sweep_unavailable" | "stock_too_low_for_lines" | "stock_too_low_to_block" | "stock_too_low_to_remove" | "stock_too_low_to_reserve" | "store_erased" | "store_exists" | "store_has_tokens" | "store_not_found" | "time_in_future" | "time_not_real" | "time_unreadable" | "token_required" | "too_few_blocked" | "too_many_backfills" | "too_many_carriers" | "too_many_issuers" | "too_many_locations" | "too_many_parcels" | "too_many_sign_ins" | "too_many_webhooks" | "transfer_to_same_location" | "unlimited_item_not_movable" | "unlimited_item_not_reservable" | "user_has_own_key" | "user_key_has_no_grant" | "user_not_found" | "user_removed" | "warehouse_needs_locations" | "webhook_not_found" | "webhook_url_invalid";
                    params: components["schemas"]["RefusalParams"];
                } | null;
                overridable: boolean;
                /** @enum {string} */
                permission: "access.manage" | "backfills.run" | "books.manage" | "contacts.erase" | "contacts.read" | "discrepancies.accept" | "discrepancies.work" | "events.read" | "operate" | "orders.acknowledge" | "orders.address" | "orders.cancel" | "orders.fulfill" | "orders.hold" | "orders.override" | "orders.place" | "orders.reship" | "payloads.read" | "payments.provide" | "payments.record" | "read" | "references.write" | "refunds.approve" | "refunds.ask" | "relocations.acknowledge" | "relocations.move" | "returns.decide" | "returns.open" | "returns.receive" | "salla.refresh" | "shipments.report" | "shipments.review" | "stock.manage" | "stock.move" | "stock.reserve" | "store.manage" | "warehouse";
                route: string;
                label: components["schemas"]["Translations"];
                description: components["schemas"]["Translations"];
                fields: components["schemas"]["SimpleField"][] | null;
            }[];
        };
        Translations: {
            en: string;
            ar: string;
        };
        SimpleField: {
            name: string;
            /** @enum {string} */
            type: "boolean" | "integer" | "text";
            required: boolean;
            description: string;
            label: components["schemas"]["Translations"];
            /** @description Null unless the value is one of a list. */
            choices: string[] | null;
        };
        HandlingView: {
            fulfillments: components["schemas"]["FulfillmentView"][];
            reships: {
                address?: components["schemas"]["Address"] | (null);
                coordinates?: components["schemas"]["EventCoordinates"] | (null);
                shares: components["schemas"]["LocationUnits"][];
                /** @description The amount to collect on delivery. */
                collect: components["schemas"]["Money"] | (null);
                despite_refund: boolean;
                withdrawn: boolean;
                id: string;
                actor: string;
                reason: string;
                asked_at: string;
            }[];
            returns: {
                lines: components["schemas"]["EventLineUnits"][];
                received: components["schemas"]["EventLineUnits"][];
                restocked: components["schemas"]["EventLineUnits"][];
                written_off: components["schemas"]["EventLineUnits"][];
                /** @enum {string|null} */
                resolution: "none" | "refund" | "replace" | null;
                refund_id: string | null;
                reship_id: string | null;
                id: string;
                order_id: string;
                /** @enum {string} */
                state: "approved" | "completed" | "inspected" | "received" | "rejected" | "requested" | "withdrawn";
                undelivered: boolean;
                shipment_id: string | null;
                reason: string;
                actor: string;
                asked_at: string;
                location: string | null;
            }[];
            requests: {
                address?: components["schemas"]["Address"];
                lines: {
                    id: string;
                    from: number;
                    to: number;
                }[] | null;
                reason: string;
                actor: string;
                asked_at: string;
                ended_at: string | null;
                detail: string | null;
                id: string;
                /** @enum {string} */
                kind: "address_change" | "cancel";
                /** @enum {string} */
                state: "accepted" | "fulfillment_recreated" | "pending" | "rejected";
                waits_for: string | null;
            }[];
            cancelled_units: components["schemas"]["EventLineUnits"][];
            order_id: string;
            reference: string | null;
            version: number;
            /** @enum {string} */
            status: "awaiting_payment" | "cancelled" | "delivered" | "draft" | "in_progress" | "on_hold" | "pending_inventory" | "ready_to_ship" | "returned" | "returning" | "shipped" | "under_review" | "unknown";
            states: components["schemas"]["OrderStates"];
            released_at: string | null;
            not_released: string | null;
            holds: components["schemas"]["Hold"][];
        };
        FulfillmentView: {
            shipped: components["schemas"]["EventLineUnits"][];
            short: components["schemas"]["EventLineUnits"][];
            excess: components["schemas"]["EventLineUnits"][];
            overridden: components["schemas"]["EventLineUnits"][];
            parcels: {
                id: string;
                lines: components["schemas"]["EventLineUnits"][];
                tracking_number: string | null;
                carrier: string | null;
                shipment_id: string | null;
                label: {
                    parcel_id: string;
                    state: string;
                    detail: string | null;
                } | null;
                packed_at: string;
                shipped_at: string | null;
            }[];
            receiver?: components["schemas"]["Person"] | (null);
            ship_to?: components["schemas"]["Address"] | (null);
            revision: number;
            accepted_revision: number;
            lines: components["schemas"]["Goods"][];
            collect: components["schemas"]["Money"] | (null);
            queued_at: string;
            sent_at: string | null;
            id: string;
            order_id: string;
            location: string;
            reship_id: string | null;
            /** @enum {string} */
            state: "accepted" | "packed" | "partly_shipped" | "picking" | "queued" | "sent" | "shipped" | "short" | "stopped" | "stopping";
            /** @enum {string|null} */
            awaits: "amend" | "label" | "release" | "stop" | null;
            stop_reason: string | null;
        };
        Goods: {
            /** @description The line's id. */
            id: string;
            /** @description PRODUCT_ID, PRODUCT_ID:VARIANT_ID, or an id of the store's own. */
            item: string | null;
            /** @description Its SKU. */
            sku: string | null;
            /** @description The product's name. */
            name: string | null;
            /** @description How many. */
            quantity: number;
        };
        EventCoordinates: {
            /** @description Its latitude. */
            lat: number;
            /** @description Its longitude. */
            lng: number;
        };
        LocationUnits: {
            location: string;
            units: components["schemas"]["EventLineUnits"][];
        };
        Hold: {
            id: string;
            /** @enum {string} */
            kind: "label_overdue" | "label_refused" | "manual" | "may_have_shipped" | "short_pick" | "too_late" | "warehouse_backlog" | "warehouse_excess" | "warehouse_overdue";
            reason: string;
            actor: string;
            placed_at: string;
            /** @description Whether it stops the whole order. If not, only the affected units or parcel wait. */
            stops: boolean;
        };
        RefundView: {
            /** @description For a refund: what it is made of. */
            shares?: components["schemas"]["RefundShares"] | (null);
            /** @description For a refund by line. */
            lines?: components["schemas"]["RefundedLine"][];
            approved_by?: string | null;
            split_id?: string | null;
            id: string;
            order_id: string;
            /** @enum {string} */
            kind: "authorize" | "capture" | "refund" | "void";
            /** @enum {string} */
            state: "awaiting_approval" | "declined" | "failed" | "pending" | "succeeded" | "to_record" | "unknown";
            amount: components["schemas"]["Money"];
            /** @enum {string} */
            via: "outside" | "provider" | "salla" | "salla_dashboard";
            provider: string | null;
            method: string | null;
            concerns: string | null;
            reference: string | null;
            detail: string | null;
            actor: string;
            reason: string | null;
            asked_at: string;
            ended_at: string | null;
            other_parts: components["schemas"]["OperationView"][];
        };
        CodView: {
            order_id: string;
            reference: string | null;
            /** @enum {string} */
            state: "collected" | "due" | "remitted" | "unknown";
            amount: components["schemas"]["Money"];
            remitted: components["schemas"]["Money"];
            outstanding: components["schemas"]["Money"];
            /** @description It was collected before the store was connected, so Sanad does not know whether it was remitted. */
            before_connection: boolean;
            collected_at: string | null;
            carriers: string[];
            waybills: string[];
        };
        CodByCarrier: {
            carrier: string | null;
            due: {
                orders: number;
                amount: components["schemas"]["Money"];
            };
            collected: {
                orders: number;
                amount: components["schemas"]["Money"];
            };
            remitted: {
                orders: number;
                amount: components["schemas"]["Money"];
            };
            overdue: {
                orders: number;
                amount: components["schemas"]["Money"];
            };
        };
        StatementView: {
            /** @enum {string} */
            state: "matched" | "matching";
            /** @description Each amount is the plain sum of those lines. */
            outcomes: {
                unknown?: {
                    lines: number;
                    amount: string;
                };
                short?: {
                    lines: number;
                    amount: string;
                };
                ambiguous?: {
                    lines: number;
                    amount: string;
                };
                matched?: {
                    lines: number;
                    amount: string;
                };
                over?: {
                    lines: number;
                    amount: string;
                };
                repeated?: {
                    lines: number;
                    amount: string;
                };
                not_delivered?: {
                    lines: number;
                    amount: string;
                };
                wrong_parcel?: {
                    lines: number;
                    amount: string;
                };
                not_cod?: {
                    lines: number;
                    amount: string;
                };
                wrong_amount?: {
                    lines: number;
                    amount: string;
                };
            };
            /** @description Only in the reply to an import: the same statement had been imported before. */
            is_repeat?: boolean;
            id: string;
            actor: string;
            name: string | null;
            /** Format: date-time */
            imported_at: string;
        };
        LineView: {
            currency: string | null;
            order_id: string | null;
            expected: string | null;
            /** @description In the order's currency, unless the statement names one. */
            amount: string;
            /** @enum {string|null} */
            outcome: "ambiguous" | "matched" | "not_cod" | "not_delivered" | "over" | "repeated" | "short" | "unknown" | "wrong_amount" | "wrong_parcel" | null;
            row: number;
            waybill: string;
        };
        WarehouseCommand: {
            /** @description A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
            event_id: string;
            /** @description `fulfillment.release`, `.amend`, `.label` or `.stop`. Skip types that you do not know. */
            type: string;
            /** @description The store's Salla merchant id. */
            store_id: string;
            /** @description The order concerned. */
            order_id: string;
            /** @description The location that is to answer. The others skip it. */
            location: string;
            /** @description For every type, whole. */
            fulfillment: components["schemas"]["FulfillmentOrder"] | (null);
        };
        FulfillmentOrder: {
            /** @description A UUID. Its lines never change: other units get a new one. */
            id: string;
            /** @description 1, and one more each time that the receiver or the address changes. */
            revision: number;
            /** @description The order number that people see. */
            reference: string | null;
            /** @description What to pick. */
            lines: components["schemas"]["Goods"][];
            /** @description Who it is for. */
            receiver: components["schemas"]["Person"] | (null);
            /** @description Null if the order is collected, or Salla has not said. */
            ship_to: components["schemas"]["Address"] | (null);
            /** @description To collect at the door, with one parcel only. Null if nothing. */
            collect: components["schemas"]["Money"] | (null);
            /** @description `salla` if Sanad gets a label for a parcel that is packed without one, or else `warehouse`. */
            label_by: string;
            /** @description Those issued so far. */
            labels: components["schemas"]["ParcelLabel"][];
            /** @description For `fulfillment.stop`: why. */
            stop_reason: string | null;
        };
        ParcelLabel: {
            /** @description The warehouse's id for the parcel. */
            parcel_id: string;
            /** @description The waybill. */
            tracking_number: string;
            /** @description The carrier's name. */
            carrier: string | null;
            /** @description Where to get it for printing. */
            url: string | null;
        };
        WarehouseQueueView: {
            location: string;
            /** @enum {string} */
            mode: "carrier_degraded" | "draining" | "normal" | "warehouse_degraded";
            waiting: number;
            queued: number;
            unlabelled: number;
        };
        ReturnView: {
            order_version: number;
            next_actions: ("approve" | "inspect" | "receive" | "reject" | "settle" | "withdraw")[];
            worth?: components["schemas"]["Money"] | (null);
            refund_due?: components["schemas"]["Money"] | (null);
            earlier_refunds?: components["schemas"]["Money"] | (null);
            lines: components["schemas"]["EventLineUnits"][];
            received: components["schemas"]["EventLineUnits"][];
            restocked: components["schemas"]["EventLineUnits"][];
            written_off: components["schemas"]["EventLineUnits"][];
            /** @enum {string|null} */
            resolution: "none" | "refund" | "replace" | null;
            refund_id: string | null;
            reship_id: string | null;
            id: string;
            order_id: string;
            /** @enum {string} */
            state: "approved" | "completed" | "inspected" | "received" | "rejected" | "requested" | "withdrawn";
            undelivered: boolean;
            shipment_id: string | null;
            reason: string;
            actor: string;
            asked_at: string;
            location: string | null;
        };
        RelocationView: {
            order_id: string;
            failed_question: number | null;
            source_snapshot_digest: string | null;
            destination_snapshot_digest: string | null;
            /** @description The earlier relocation of its order that it waits for. */
            waits_for: string | null;
            retried_by: string | null;
            compensated_by: string | null;
            evidence: {
                baseline: components["schemas"]["EvidenceSnapshot"] | (null);
                latest: components["schemas"]["EvidenceSnapshot"] | (null);
                /**
                 * @description What the allocation shows against the baseline, and whether the quantities agree with a move.
                 * @enum {string|null}
                 */
                allocation_shows: "moved" | "unclear" | "unmoved" | null;
                /** @enum {string|null} */
                quantities_show: "moved" | "unclear" | "unmoved" | null;
                clearly_unmoved: boolean;
            };
            acknowledgements: components["schemas"]["Acknowledged"][];
            /** @description The systems that have yet to acknowledge it. */
            missing: string[];
            next_actions: ("cancel" | "close" | "compensate" | "retry" | "review")[];
            /** @description Its id. */
            id: string;
            /** @description Unique in its store. Book a move once for each key, and acknowledge it by this. */
            operation_key: string;
            /** @description Such as `confirmed`, `rejected` or `exception`. */
            state: string;
            /** @description Whether the units have moved. Null while nobody knows. */
            moved: boolean | null;
            /** @description Salla's reply was lost, and only reading showed the move. */
            confirmed_after_read: boolean;
            /** @description The branch that they leave. */
            source: string;
            /** @description The branch that they go to. */
            destination: string;
            /** @description What was sent, or else what was asked for. Empty for a whole order that was never sent. */
            items: components["schemas"]["RelocatedUnits"][];
            /** @description Who asked. */
            requested_by: string;
            /** @description Why. */
            reason: string;
            /** @description Why it waits, or ended as it did. */
            detail: string | null;
            /** @description The relocation that it tries again. */
            retry_of: string | null;
            /** @description The relocation that it reverses. */
            compensates: string | null;
            request_digest: string;
            expected_version: number;
            drain_id: string | null;
            /** Format: date-time */
            created_at: string;
            /** Format: date-time */
            sent_at: string | null;
            /** @enum {string|null} */
            reply: "accepted" | "rejected" | "unknown" | null;
        };
        EvidenceSnapshot: {
            allocation: components["schemas"]["BranchLookup"];
            /** @description Null if inventory did not answer. */
            stock: {
                source: components["schemas"]["Snapshot"];
                destination: components["schemas"]["Snapshot"];
            } | null;
        };
        BranchLookup: {
            /** @enum {string} */
            by: "branch_filter" | "shipments";
            at: string;
            branches: {
                [key: string]: number | null;
            };
        };
        Snapshot: {
            digest: string;
            items: {
                short: number;
                available: number | null;
                quantity: number | null;
                item: string;
                unexplained: number;
                difference: number;
                relocated: number;
                read_at: string | null;
                units: number;
                age_seconds: number | null;
            }[];
        };
        Acknowledged: {
            system: string;
            /** Format: date-time */
            acknowledged_at: string | null;
            reference: string | null;
        };
        RelocatedUnits: {
            /** @description The line's id. */
            id: string;
            /** @description How many. */
            quantity: number;
        };
        LedgerEntry: {
            seq: string;
            /** Format: date-time */
            recorded_at: string;
            /** @enum {string} */
            kind: "acknowledgement" | "command" | "decision" | "reply" | "request" | "snapshot";
            actor: string;
            content: Record<string, unknown>;
        };
        Destination: {
            branch: string;
            name: string | null;
            /** @description The policy allows it, and it can fill something. */
            eligible: boolean;
            /**
             * @description What in the policy, or in the branch itself, rules it out.
             * @enum {string|null}
             */
            barred_by: "does_not_ship" | "excluded" | "holds_no_stock" | "inactive" | "outside_salla" | "takes_no_cod" | null;
            /** @description The units to move, of which it can fill `covers`. */
            needed: number;
            same_city: boolean;
            /** @description Its place in the store's priorities, from 1. */
            priority: number | null;
            /** @description The `items` of a relocation that moves what it can fill. */
            items: components["schemas"]["RelocatedUnits"][];
            reasons: string[];
            covers: number;
            /** @description How many locations the order would then be split over. Null if all of them together cannot fill it. */
            branches_needed: number | null;
        };
        DrainView: {
            /** @description Null in a preview. Pass it as `drain_id` to list the drain's relocations. */
            id: string | null;
            moves: {
                reasons: string[];
                destination: string;
                /** @description Null for all that is at the source. */
                items: components["schemas"]["RelocatedUnits"][] | null;
                order_id: string;
                order_version: number;
            }[];
            left: {
                order_id: string;
                why: string;
            }[];
            /** @description Open orders whose branch is not known, and which may be at this one. */
            unlocated: number;
            /** @description The branch has more orders than one drain takes. */
            more: boolean;
        };
        Erased: {
            orders: string[];
        };
        AuditEntryView: {
            actor: string;
            /** @description The reason that a person gave. */
            reason: string | null;
            /** @description The order's version afterwards. */
            version: number;
            action: string;
            source: string;
            /** Format: date-time */
            recorded_at: string;
            /**
             * Format: date-time
             * @description When the change happened, by the actor's own clock.
             */
            stamp: string | null;
            changes: components["schemas"]["Changes"];
            correlation_id: string;
            causation_id: string;
        };
        Changes: {
            [key: string]: {
                from: unknown;
                to: unknown;
            };
        };
        ExportedOrder: {
            /** @description Salla's order id, up to 19 digits, or a UUID for another channel's order. Unique within its store. */
            id: string;
            /** @description The order number that people see. */
            reference: string | null;
            /**
             * @description The headline, for lists.
             * @enum {string}
             */
            status: "awaiting_payment" | "cancelled" | "delivered" | "draft" | "in_progress" | "on_hold" | "pending_inventory" | "ready_to_ship" | "returned" | "returning" | "shipped" | "under_review" | "unknown";
            states: components["schemas"]["OrderStates"];
            /** @description Holds, fulfillments, reships, returns and requests. Null until it has any. */
            handling: components["schemas"]["Handling"] | (null);
            /** @description Where it was sold. Null for Salla. */
            channel: string | null;
            /** @description The total, tax included. Salla's is the truth even where the parts do not add up. */
            total: components["schemas"]["Money"] | (null);
            /** @description True once the time, status, total and lines are known. Book an order only then. */
            complete: boolean;
            /** @description True if it was placed before the store was connected, or the store is not connected yet. */
            historical: boolean;
            /** @description When the order was placed. */
            placed_at: string | null;
            milestones: components["schemas"]["Milestones"];
            /** @description The status as Salla last gave it, even one that Sanad does not know. */
            salla_status: components["schemas"]["SallaStatus"] | (null);
            /** @description Salla's customer id. */
            customer_id: string | null;
            /** @description Salla's slug, such as `mada`, `bank` or `cod`. */
            payment_method: string | null;
            /** @description The branch or other location that ships or hands over the order. */
            branch_id: string | null;
            /** @description The lines, before discounts and tax. */
            subtotal: components["schemas"]["Money"] | (null);
            /** @description Shipping, before tax. */
            shipping_cost: components["schemas"]["Money"] | (null);
            /** @description The fee for cash on delivery. */
            cod_fee: components["schemas"]["Money"] | (null);
            /** @description All tax on the order. */
            tax: components["schemas"]["Money"] | (null);
            /** @description The tax rate as a decimal, such as 15.00. */
            tax_percent: string | null;
            /** @description The discounts applied. */
            discounts: components["schemas"]["Discount"][];
            /** @description What is collected at the door: for cash on delivery, the total less any part payment. Zero if prepaid, cancelled or returned undelivered. Null while the payment method is unknown. */
            amount_to_collect: components["schemas"]["Money"] | (null);
            /** @description What deserves a look: `total_mismatch`, `amount_rounded`, `unknown_status`, `missing_in_salla`, `payment_conflict`, `shipment_conflict`. */
            flags: string[];
            /** @description Which of `placed_at`, `status`, `total` and `lines` Salla has yet to give. Empty once `complete`. */
            lacks: string[] | null;
            /**
             * @description What its status means in its store, or `dormant` if it is not closed and has been idle for 30 days.
             * @enum {string|null}
             */
            activity: "closed" | "dormant" | "open" | "shipped" | "unknown" | null;
            /** @description Where each unit is, if a relocation has split the order between branches. Otherwise all are at `branch_id`. */
            allocation: components["schemas"]["AllocatedUnits"][] | null;
            /** @description Why another channel's order is on hold or cancelled, such as `insufficient_stock`, `payment_declined` or `timed_out`. */
            stop_reason: string | null;
            /** @description Null until the total is known. */
            payments: components["schemas"]["PaymentTotals"] | (null);
            /** @description Salla's invoices, oldest first. Null if there is none. */
            invoices: components["schemas"]["Invoice"][] | null;
            /** @description Priced options of the order itself, such as gift wrap. Each is a charge of its own, with no item. Null if there is none. */
            options: components["schemas"]["OrderLine"][] | null;
            /** @description With the lines and options, their `gross` adds up to `total` and their `vat` to `tax`, exactly. Null while the order's lines or its VAT are unknown. */
            charges: components["schemas"]["Charge"][] | null;
            /** @description SAR for one unit of the order's currency. Null for an order in SAR, or if Salla has given none. */
            exchange_rate: string | null;
            /** @description The ISO 3166 code of the country in the shipping address. */
            destination_country: string | null;
            customer_name: string | null;
            references: components["schemas"]["ExportedReference"][];
        };
        ExportedReference: {
            /** @description The order's id, or the refund's. */
            subject_id: string;
            system: string;
            type: string;
            id: string;
        };
        OrderLabels: {
            id: string;
            customer_name: string | null;
            references: components["schemas"]["OutsideReference"][];
        };
        OutsideReference: {
            system: string;
            type: string;
            id: string;
        };
        OrderHistory: {
            order: components["schemas"]["Order"];
            version: number;
            /** @description When Sanad made this version. */
            updated_at: string;
            /** @description Null while an upgrade has yet to give the order its amounts and times. Ask again. */
            times: components["schemas"]["OrderTimes"] | (null);
            journal: components["schemas"]["JournalEntry"][];
        };
        Order: {
            /** @description Salla's order id, up to 19 digits, or a UUID for another channel's order. Unique within its store. */
            id: string;
            /** @description The order number that people see. */
            reference: string | null;
            /** @description True once the time, status, total and lines are known. Book an order only then. */
            complete: boolean;
            /** @description True if it was placed before the store was connected, or the store is not connected yet. */
            historical: boolean;
            /** @description When the order was placed. */
            placed_at: string | null;
            /**
             * @description The headline, for lists.
             * @enum {string}
             */
            status: "awaiting_payment" | "cancelled" | "delivered" | "draft" | "in_progress" | "on_hold" | "pending_inventory" | "ready_to_ship" | "returned" | "returning" | "shipped" | "under_review" | "unknown";
            states: components["schemas"]["OrderStates"];
            milestones: components["schemas"]["Milestones"];
            /** @description The status as Salla last gave it, even one that Sanad does not know. */
            salla_status: components["schemas"]["SallaStatus"] | (null);
            /** @description Salla's customer id. */
            customer_id: string | null;
            /** @description Salla's slug, such as `mada`, `bank` or `cod`. */
            payment_method: string | null;
            /** @description The branch or other location that ships or hands over the order. */
            branch_id: string | null;
            /** @description The total, tax included. Salla's is the truth even where the parts do not add up. */
            total: components["schemas"]["Money"] | (null);
            /** @description The lines, before discounts and tax. */
            subtotal: components["schemas"]["Money"] | (null);
            /** @description Shipping, before tax. */
            shipping_cost: components["schemas"]["Money"] | (null);
            /** @description The fee for cash on delivery. */
            cod_fee: components["schemas"]["Money"] | (null);
            /** @description All tax on the order. */
            tax: components["schemas"]["Money"] | (null);
            /** @description The tax rate as a decimal, such as 15.00. */
            tax_percent: string | null;
            /** @description The discounts applied. */
            discounts: components["schemas"]["Discount"][];
            /** @description What is collected at the door: for cash on delivery, the total less any part payment. Zero if prepaid, cancelled or returned undelivered. Null while the payment method is unknown. */
            amount_to_collect: components["schemas"]["Money"] | (null);
            /** @description What was ordered. */
            lines: components["schemas"]["OrderLine"][];
            /** @description What deserves a look: `total_mismatch`, `amount_rounded`, `unknown_status`, `missing_in_salla`, `payment_conflict`, `shipment_conflict`. */
            flags: string[];
            /** @description Which of `placed_at`, `status`, `total` and `lines` Salla has yet to give. Empty once `complete`. */
            lacks: string[] | null;
            /**
             * @description What its status means in its store, or `dormant` if it is not closed and has been idle for 30 days.
             * @enum {string|null}
             */
            activity: "closed" | "dormant" | "open" | "shipped" | "unknown" | null;
            /** @description Where each unit is, if a relocation has split the order between branches. Otherwise all are at `branch_id`. */
            allocation: components["schemas"]["AllocatedUnits"][] | null;
            /** @description Where it was sold. Null for Salla. */
            channel: string | null;
            /** @description Why another channel's order is on hold or cancelled, such as `insufficient_stock`, `payment_declined` or `timed_out`. */
            stop_reason: string | null;
            /** @description Null until the total is known. */
            payments: components["schemas"]["PaymentTotals"] | (null);
            /** @description Salla's invoices, oldest first. Null if there is none. */
            invoices: components["schemas"]["Invoice"][] | null;
            /** @description Holds, fulfillments, reships, returns and requests. Null until it has any. */
            handling: components["schemas"]["Handling"] | (null);
            /** @description Priced options of the order itself, such as gift wrap. Each is a charge of its own, with no item. Null if there is none. */
            options: components["schemas"]["OrderLine"][] | null;
            /** @description With the lines and options, their `gross` adds up to `total` and their `vat` to `tax`, exactly. Null while the order's lines or its VAT are unknown. */
            charges: components["schemas"]["Charge"][] | null;
            /** @description SAR for one unit of the order's currency. Null for an order in SAR, or if Salla has given none. */
            exchange_rate: string | null;
            /** @description The ISO 3166 code of the country in the shipping address. */
            destination_country: string | null;
        };
        OrderTimes: {
            /** @description Salla's last change, as of this version. Null for another channel's order. */
            changed_at: string | null;
            /** @description When its first units left. */
            shipped_at: string | null;
            /** @description When Salla showed it as cancelled or deleted, if it does now. */
            cancelled_at: string | null;
            /** @description When Salla showed it as returned, if it does now. */
            returned_at: string | null;
        };
        JournalEntry: {
            /** @description A UUID. A refund that was asked of Sanad has the refund's. */
            id: string;
            /**
             * @description What happened.
             * @enum {string}
             */
            kind: "authorization" | "capture" | "match" | "refund" | "remittance" | "reversal" | "unknown" | "void";
            /** @description Null if Salla told of a refund and not of its amount. */
            amount: components["schemas"]["Money"] | (null);
            /** @description Such as `mada`, `bank` or `cod`. */
            method: string | null;
            /** @description Who says so: `salla_order`, `salla_transaction`, `salla_refund`, `salla`, `salla_dashboard`, `provider`, `outside`, `delivery`, `statement` or `sanad`. */
            source: string;
            /** @description Its id at the provider, the bank or Salla. */
            reference: string | null;
            /** @description For a reversal or a match, the entry's id. Otherwise the `reference` of the authorization or capture that it acts on. */
            concerns: string | null;
            /** @description When it happened. */
            occurred_at: string;
            /** @description Who recorded it. */
            actor: string;
            /** @description Why. */
            reason: string | null;
            /** @description Why it moves no money. Null if it counts. */
            set_aside: string | null;
            /** @description For a refund: what it is made of. */
            shares: components["schemas"]["RefundShares"] | (null);
            /** @description For a refund by line. */
            lines: components["schemas"]["RefundedLine"][];
        };
        ReferenceView: {
            system: string;
            type: string;
            id: string;
            subject: {
                /** @enum {string} */
                type: "order" | "refund" | "shipment";
                id: string;
            };
            order_id: string;
            actor: string;
        };
        System: {
            id: string;
            version: number;
            /** @description It acknowledges orders as well as relocations. */
            orders: boolean;
            /** Format: date-time */
            orders_since: string | null;
            /** Format: date-time */
            registered_at: string;
        };
        BackfillView: {
            id: string;
            from: string | null;
            to: string | null;
            /** @enum {string} */
            details: "all" | "recent";
            /** @enum {string} */
            state: "cancelled" | "completed" | "incomplete" | "paused" | "running";
            /** @description Why it is waiting, or why it is incomplete. */
            cause: string | null;
            estimate: components["schemas"]["Estimate"] | (null);
            /** @description Every order from this day to `to` is proven. It moves back in time. */
            watermark: string | null;
            listed: number;
            pages: number;
            restarts: number;
            unreadable: number;
            unlisted: number;
            seconds_left: number | null;
            incomplete_windows: {
                from: string;
                to: string;
                cause: string | null;
            }[];
            /** @description The store's orders from history that are waiting for their details. */
            details_pending: number;
            details_paused: boolean;
            started_at: string;
            finished_at: string | null;
        };
        Estimate: {
            orders: number;
            /** @description The day of the oldest. */
            oldest: string | null;
            /** @description What the store's budget gives to work like this. */
            calls_per_minute: number;
            list_calls: number;
            list_seconds: number;
            /** @description Older orders that are still open come on top. Those that Sanad already has whole come off. */
            detail_orders: number;
            detail_calls: number;
            detail_seconds: number;
        };
        Refreshed: {
            /** @enum {string} */
            outcome: "missing" | "read" | "unchanged" | "unreadable";
            cause: string | null;
            /** @description The order's audit trail shows this once the read has been applied. */
            correlation_id: string;
        };
        SyncView: {
            /** @enum {string} */
            state: "behind" | "in_sync" | "reading_history" | "unproven" | "unreadable";
            /**
             * Format: date-time
             * @description Salla's changes up to then have been looked for. Null while the store cannot be read.
             */
            swept_through: string | null;
        };
        Item: {
            item: string;
            /** @description Rises when its labels, its kind or its components change, whether a person or Salla changes them. */
            version: number;
            /** @description A person has said what kind it is, so Salla's report no longer counts. */
            kind_by_person: boolean;
            known_since: string;
            /** @description When Salla's quantities last showed it. Null if they never have. */
            listed_at: string | null;
            /** @enum {string} */
            kind: "bundle" | "goods" | "intangible";
            name: string | null;
            sku: string | null;
            components: {
                item: string;
                quantity: number;
            }[];
            /** @description It has one quantity for the whole store, and none for each branch. */
            pooled: boolean;
        };
        PolicyView: {
            safety_stock: number;
            rules: components["schemas"]["Rule"][];
            /**
             * @description Whether an item that Salla does not count can be reserved.
             * @enum {string}
             */
            unlimited: "refuse" | "sell";
            /** @description A count is held for review if it changes a balance by more than this many units, and this many times over. */
            review_units: number;
            review_factor: number;
            created_at: string | null;
            version: number;
        };
        Rule: {
            item: string;
            /** @description Without it, every location. */
            location?: string;
            safety_stock?: number;
            adjustment?: number;
        };
        StockView: {
            sku: string | null;
            name: string | null;
            /** @description Null until Salla's quantity has been read, and for a past moment. */
            salla: {
                quantity: number | null;
                /** @description What Salla last gave, if that was no whole number. A fraction is rounded down, and anything else is ignored. */
                quantity_as_sent: string | null;
                read_at: string;
                /** @description How many more Salla has than it should. */
                difference: number;
                to_push: number;
            } | null;
            /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own. */
            item: string;
            /** @description A branch, or a place that was added to the store. */
            location: string;
            /** @description Salla does not count it, so it has no `on_hand` or `available`. */
            unlimited: boolean;
            /** @description Units on the shelf, reserved and blocked ones included. */
            on_hand: number | null;
            /** @description Units held for open orders and reservations. */
            reserved: number;
            /** @description Units that may not be sold. */
            blocked: number;
            /** @description Units that the policy keeps back. */
            safety_stock: number;
            /** @description Units that the policy adds or takes away. */
            adjustment: number;
            /** @description While Salla owns the stock: what its last quantity had that no movement explains yet. */
            unexplained: number;
            /** @description Units that were promised or shipped, and that stock cannot cover. */
            short: number;
            /** @description on_hand − reserved − blocked − safety_stock + adjustment + unexplained − short, or 0 if that is less. */
            available: number | null;
        };
        HoldView: {
            /** @description `order:ID`, `reservation:ID` or `relocation:ID`. */
            reference: string;
            order_id: string | null;
            quantity: number;
            /** Format: date-time */
            since: string;
            short: number | null;
        };
        Reservation: {
            /** @description Its id. */
            id: string;
            /** @description The order that it is for. */
            order_id: string | null;
            /** @description The `aggregate_version` of its newest event. */
            version: number;
            /** @description The revision of the basket that it holds. */
            revision: number;
            /**
             * @description Where it stands.
             * @enum {string}
             */
            state: "expired" | "held" | "released" | "unknown" | "used";
            /** @description One for each item and location. A bundle stands as its components. */
            lines: components["schemas"]["ReservationLine"][];
            /** @description Null once a unit is allocated. */
            expires_at: string | null;
            /** @description Who last extended it. */
            extended_by: string | null;
            /** @description Why it was released. */
            reason: string | null;
            /** @description The policy that its basket was decided under. */
            policy_version: number;
            /** @description When it was made. */
            created_at: string;
        };
        ReservationLine: {
            /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own. */
            item: string;
            /** @description A branch, or a place that was added to the store. */
            location: string;
            /** @description Units reserved. */
            quantity: number;
            /** @description Units committed to fulfillment. */
            allocated: number;
            /** @description Units off the shelf. */
            picked: number;
            /** @description Units that have left. */
            shipped: number;
            /** @description Shipped units that are back on the shelf. */
            returned: number;
        };
        OrderStockView: {
            order_id: string;
            lines: {
                /** @description The line's id. */
                id: string;
                /** @description Units that have left. */
                shipped: number;
                /** @description The product's name. */
                name: string | null;
                /** @description Units still wanted, shipped ones included. */
                wanted: number;
                /** @description Its SKU. */
                sku: string | null;
                location?: string | null;
                item?: string | null;
                /** @enum {string|null} */
                item_by?: "mapping" | "order" | "person" | "sku" | null;
                /** @description What a unit moved when it was matched. A bundle that changes later changes no order. */
                parts?: components["schemas"]["Part"][] | null;
                /** @enum {string|null} */
                location_by?: "branch_filter" | "only_location" | "order" | "person" | null;
                /**
                 * @description Why it moves nothing yet.
                 * @enum {string|null}
                 */
                unmatched?: "components_unknown" | "item_unknown" | "location_unknown" | "sku_ambiguous" | null;
            }[];
            totals: {
                location: string;
                shipped: number;
                returned: number;
                item: string;
                held: number;
                ordered: number;
            }[];
            /** @description For another channel's order, the reservation that stands in for `totals`. */
            reservation_id: string | null;
            reships: components["schemas"]["Reship"][];
            restocks: components["schemas"]["Restock"][];
        };
        Part: {
            item: string;
            quantity: number;
            pooled: boolean;
        };
        Reship: {
            held: number;
            since: string;
            /** @description When the last of them left. */
            left_at: string;
            shipped: number;
            returned: number;
            item: string;
            location: string;
        };
        Restock: {
            /** @description By the order's own report, as far as that has been counted. */
            reported: number;
            by_hand: number;
            /** @description Units that the order or a hand, and not its `return` step, has marked on a reservation's line there. */
            marked: number;
            /** @description Those of `reported` that somebody else had taken back. */
            matched: number;
            item: string;
            location: string;
        };
        RecordedMovement: {
            /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own. */
            item: string;
            /** @description A branch, or a place that was added to the store. */
            location: string;
            /** @description 1, 2, 3… for each balance. */
            seq: number;
            /** @description Such as `receipt`, `sale`, `count`, `anchor` or `outside_adjustment`. */
            reason: string;
            /** @description The change in units on hand. */
            delta: number;
            /** @description Units on hand afterwards. */
            quantity_after: number;
            /** @description The change in units that orders and reservations hold, covered or not. */
            held_delta: number;
            /** @description The change in blocked units. */
            blocked_delta: number;
            /** @description The change in units that left while the ledger did not have them. */
            owed_delta: number;
            /** @description The change in safety stock. */
            safety_stock_delta: number;
            /** @description The change in the policy's adjustment. */
            adjustment_delta: number;
            /** @description Who said so. */
            actor: string;
            /** @description Such as `order:123`, `count:ID`, or your own text. */
            reference: string | null;
            /** @description Salla makes this change itself, so it is never pushed. */
            salla_applies: boolean;
            /** @description When it happened. */
            occurred_at: string;
            /** @description When the ledger learned of it. */
            recorded_at: string;
            /** @description Only in the reply to a request that added an item. */
            item_created?: boolean;
        };
        Movement: {
            /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own. */
            item: string;
            /** @description A branch, or a place that was added to the store. */
            location: string;
            /** @description 1, 2, 3… for each balance. */
            seq: number;
            /** @description Such as `receipt`, `sale`, `count`, `anchor` or `outside_adjustment`. */
            reason: string;
            /** @description The change in units on hand. */
            delta: number;
            /** @description Units on hand afterwards. */
            quantity_after: number;
            /** @description The change in units that orders and reservations hold, covered or not. */
            held_delta: number;
            /** @description The change in blocked units. */
            blocked_delta: number;
            /** @description The change in units that left while the ledger did not have them. */
            owed_delta: number;
            /** @description The change in safety stock. */
            safety_stock_delta: number;
            /** @description The change in the policy's adjustment. */
            adjustment_delta: number;
            /** @description Who said so. */
            actor: string;
            /** @description Such as `order:123`, `count:ID`, or your own text. */
            reference: string | null;
            /** @description Salla makes this change itself, so it is never pushed. */
            salla_applies: boolean;
            /** @description When it happened. */
            occurred_at: string;
            /** @description When the ledger learned of it. */
            recorded_at: string;
        };
        CountView: {
            /** @enum {string} */
            state: "applied" | "compared" | "held" | "rejected";
            /** Format: date-time */
            created_at: string;
            reference: string | null;
            actor: string;
            /** Format: date-time */
            as_of: string;
            /** @description How many lines it has. */
            counted: number;
            differences: components["schemas"]["Difference"][];
            id: string | null;
            repeated: boolean;
            /** @description With `repeated`: a new count with these lines would change stock, and this repeat has not. */
            stock_moved: boolean;
        };
        Difference: {
            /** @description Its place among the count's lines, from 0. */
            line: number;
            sku: string | null;
            quantity: number;
            /** @description What the ledger had at the count's time. */
            expected: number | null;
            /**
             * @description `compared`: Salla owns it. `superseded`: a later count or anchor stands. `not_counted`: it has no quantity.
             *     `as_exported`: nobody has changed it since the export, so it is no count.
             * @enum {string}
             */
            outcome: "as_exported" | "changed" | "compared" | "implausible" | "new" | "not_counted" | "superseded" | "unchanged";
            item: string;
            location: string;
            /** @description Only in the reply to a request that added an item. */
            item_created?: boolean;
        };
        CountSummary: {
            id: string;
            /** @enum {string} */
            state: "applied" | "compared" | "held" | "rejected";
            /** Format: date-time */
            created_at: string;
            reference: string | null;
            actor: string;
            /** Format: date-time */
            as_of: string;
            /** @description How many lines it has. */
            counted: number;
        };
        Settled: {
            changes: {
                item: string;
                location: string;
                delta: number;
            }[];
        };
        PushView: {
            id: string;
            location: string;
            /** @enum {string} */
            state: "accepted" | "accepted_unverified" | "closed" | "compensated" | "confirmed" | "exception" | "preflight_failed" | "prepared" | "reconciling" | "rejected" | "reviewed" | "sending" | "unknown";
            detail: string | null;
            requested_by: string;
            /** Format: date-time */
            created_at: string;
            /** Format: date-time */
            sent_at: string | null;
            changes: {
                baseline: number | null;
                seen_at: string | null;
                item: string;
                delta: number;
            }[];
        };
        Reconciliation: {
            id: string;
            store_id: string;
            /** Format: date-time */
            requested_at: string;
            /** Format: date-time */
            finished_at: string | null;
            balances: number | null;
            movements: number | null;
            breaks: number | null;
        };
        Break: {
            /** @description The movement at fault, if it is one. */
            seq: number | null;
            /** @enum {string} */
            check: "chain" | "reserved" | "sum";
            detail: string;
            item: string;
            location: string;
        };
        ShipmentView: {
            version: number;
            conflicts: components["schemas"]["Conflict"][];
            /** @description The kinds of its findings. */
            flags: string[];
            pickup_sync: components["schemas"]["ShipmentsSyncView"];
            delivery_sync: components["schemas"]["ShipmentsSyncView"];
            /** @description Salla's shipment id, or a UUID for a parcel that Salla did not label. */
            id: string;
            /** @description The order's id. */
            order_id: string;
            /**
             * @description Which way it goes.
             * @enum {string}
             */
            direction: "outbound" | "return" | "unknown";
            /**
             * @description Where it is.
             * @enum {string}
             */
            status: "cancelled" | "delivered" | "exception" | "in_transit" | "label_created" | "out_for_delivery" | "pending" | "returning" | "unknown";
            /** @description The status in Salla's own word. */
            salla_status: string | null;
            /** @description Salla's id of the carrier. */
            carrier_id: string | null;
            /** @description Salla's name for the carrier. */
            carrier_name: string | null;
            /** @description The waybill. */
            shipping_number: string | null;
            /** @description The number that the carrier tracks it by. */
            tracking_number: string | null;
            /** @description The branch that it leaves from, or that a return goes to. */
            branch_id: string | null;
            /** @description When Salla created it. */
            created_at: string | null;
            /** @description What it holds. Empty if Salla has not said. */
            lines: components["schemas"]["ShipmentLine"][];
            /** @description When the warehouse reported it ready, or else when it was labelled. */
            ready_at: string | null;
            /** @description The carrier has had it, whether or not anyone knows since when. */
            has_left: boolean;
            /** @description When the carrier took it, by a witness. */
            picked_up_at: string | null;
            /** @description That witness: `carrier`, `warehouse`, `driver` or `operator`. */
            pickup_source: string | null;
            /** @description Only while no witness has given the pickup time. */
            pickup_bound: components["schemas"]["PickupBound"] | (null);
            /** @description When it was delivered, by a witness. */
            delivered_at: string | null;
            /** @description That witness. */
            delivery_source: string | null;
        };
        Conflict: {
            /** @description `picked_up` or `delivered` if two times are too far apart, and `event_id` if one event has two contents. */
            about: string;
            /** @description What settled it: `review`, `higher_trust` or `earliest`; or `both_kept`, after which each is assessed by itself. */
            rule: string;
            /** @description No person has looked at it. */
            open: boolean;
            /** @description Of two times, the one that stands is first. */
            observations: components["schemas"]["ObservationSummary"][];
        };
        ObservationSummary: {
            id: string;
            /** @description `id:` and a shipment's id, or `waybill:` and a waybill. */
            subject: string;
            /** @description The registered carrier that it came from. */
            carrier: string | null;
            /** @description One of `TYPES`, or the carrier's own code. */
            type: string;
            /** @enum {string} */
            source: "carrier" | "driver" | "operator" | "warehouse";
            source_event_id: string;
            occurred_at: string | null;
        };
        ShipmentsSyncView: {
            /**
             * @description `none` while there is no such time.
             * @enum {string}
             */
            state: "accepted_unverified" | "dispatching" | "none" | "not_sent" | "observed_failed" | "observed_succeeded" | "outcome_unknown" | "pending" | "superseded";
            detail: string | null;
            command_id: string | null;
            attempts: number;
            sent_at: string | null;
            sent: {
                status: string | null;
                shipping_number: string | null;
                time: string;
                baseline: string | null;
            } | null;
            read_back: {
                at: string;
                has_field: boolean;
                shows: string | null;
            } | null;
        };
        ShipmentLine: {
            /** @description The order's line, if Salla names it. */
            line_id: string | null;
            /** @description Its SKU. */
            sku: string | null;
            /** @description How many. Null for goods that are sold by weight. */
            quantity: number | null;
        };
        PickupBound: {
            /** @description When it was first known to be on its way. */
            no_later_than: string;
            /** @description `first_scan` or `salla_history`. */
            basis: string;
        };
        CorrectedShipment: {
            version: number;
            conflicts: components["schemas"]["Conflict"][];
            /** @description The kinds of its findings. */
            flags: string[];
            pickup_sync: components["schemas"]["ShipmentsSyncView"];
            delivery_sync: components["schemas"]["ShipmentsSyncView"];
            /** @description Salla's shipment id, or a UUID for a parcel that Salla did not label. */
            id: string;
            /** @description The order's id. */
            order_id: string;
            /**
             * @description Which way it goes.
             * @enum {string}
             */
            direction: "outbound" | "return" | "unknown";
            /**
             * @description Where it is.
             * @enum {string}
             */
            status: "cancelled" | "delivered" | "exception" | "in_transit" | "label_created" | "out_for_delivery" | "pending" | "returning" | "unknown";
            /** @description The status in Salla's own word. */
            salla_status: string | null;
            /** @description Salla's id of the carrier. */
            carrier_id: string | null;
            /** @description Salla's name for the carrier. */
            carrier_name: string | null;
            /** @description The waybill. */
            shipping_number: string | null;
            /** @description The number that the carrier tracks it by. */
            tracking_number: string | null;
            /** @description The branch that it leaves from, or that a return goes to. */
            branch_id: string | null;
            /** @description When Salla created it. */
            created_at: string | null;
            /** @description What it holds. Empty if Salla has not said. */
            lines: components["schemas"]["ShipmentLine"][];
            /** @description When the warehouse reported it ready, or else when it was labelled. */
            ready_at: string | null;
            /** @description The carrier has had it, whether or not anyone knows since when. */
            has_left: boolean;
            /** @description When the carrier took it, by a witness. */
            picked_up_at: string | null;
            /** @description That witness: `carrier`, `warehouse`, `driver` or `operator`. */
            pickup_source: string | null;
            /** @description Only while no witness has given the pickup time. */
            pickup_bound: components["schemas"]["PickupBound"] | (null);
            /** @description When it was delivered, by a witness. */
            delivered_at: string | null;
            /** @description That witness. */
            delivery_source: string | null;
            correction: components["schemas"]["CorrectionOutcome"];
        };
        CorrectionOutcome: {
            observation_id: string;
            /** @description False if another source's time still stands. It does until a person upholds this observation. */
            used: boolean;
        };
        EvidenceView: {
            store: {
                id: string;
                timezone: string;
            };
            shipment: components["schemas"]["ShipmentView"];
            /** @description Oldest first. `stands` marks those that give the pickup and delivery times. */
            observations: {
                id: string;
                /** @description `id:` and a shipment's id, or `waybill:` and a waybill. */
                subject: string;
                actor: string | null;
                /** @description The registered carrier that it came from. */
                carrier: string | null;
                /** @description One of `TYPES`, or the carrier's own code. */
                type: string;
                /** @enum {string} */
                source: "carrier" | "driver" | "operator" | "warehouse";
                source_event_id: string;
                occurred_at: string | null;
                time_as_sent: string;
                timezone: string | null;
                received_at: string;
                payload_hash: string;
                verification: string;
                correction: {
                    reason: string;
                    previous: string | null;
                } | null;
                /** @enum {string} */
                state: "accepted" | "ignored" | "quarantined" | "rejected";
                reason: string | null;
                /** @enum {string|null} */
                means: "delivered" | "exception" | "in_transit" | "other" | "out_for_delivery" | "picked_up" | "ready" | "returning" | null;
                stands: boolean;
            }[];
            reviews: components["schemas"]["ShipmentsReview"][];
            /** @description When Salla first recorded each status. These only bound what happened. */
            salla_history: {
                status: string;
                at: string;
            }[];
            commands: {
                /**
                 * @description `none` while there is no such time.
                 * @enum {string}
                 */
                state: "accepted_unverified" | "dispatching" | "none" | "not_sent" | "observed_failed" | "observed_succeeded" | "outcome_unknown" | "pending" | "superseded";
                detail: string | null;
                command_id: string | null;
                attempts: number;
                sent_at: string | null;
                sent: {
                    status: string | null;
                    shipping_number: string | null;
                    time: string;
                    baseline: string | null;
                } | null;
                read_back: {
                    at: string;
                    has_field: boolean;
                    shows: string | null;
                } | null;
                at: string;
                /** @enum {string} */
                handover: "delivered" | "picked_up";
                observation_id: string;
                requested_by: string;
            }[];
        };
        ShipmentsReview: {
            observation_id: string;
            /** @enum {string} */
            verdict: "reject" | "uphold";
            actor: string;
            reason: string;
            /** @description The shipment's time of that type before the review. */
            previous: string | null;
            reviewed_at: string;
        };
        Receipt: {
            /**
             * @description `waiting` until its shipment is known.
             * @enum {string}
             */
            state: "accepted" | "ignored" | "quarantined" | "rejected" | "waiting";
            reason: string | null;
            /** @description Of the one that is held, which for a repeat is the first. Null if it was not kept. */
            id: string | null;
            /** @enum {string} */
            outcome: "conflict" | "over_limit" | "recorded" | "repeat";
        };
        ObservationView: {
            id: string;
            /** @description `id:` and a shipment's id, or `waybill:` and a waybill. */
            subject: string;
            actor: string | null;
            /** @description The registered carrier that it came from. */
            carrier: string | null;
            /** @description One of `TYPES`, or the carrier's own code. */
            type: string;
            /** @enum {string} */
            source: "carrier" | "driver" | "operator" | "warehouse";
            source_event_id: string;
            occurred_at: string | null;
            time_as_sent: string;
            timezone: string | null;
            received_at: string;
            payload_hash: string;
            verification: string;
            correction: {
                reason: string;
                previous: string | null;
            } | null;
        };
        Measures: {
            awaiting_pickup: number;
            /** @description Of the one that has been ready longest. */
            awaiting_pickup_age_seconds: number;
            /** @description The median from ready to picked up. Null without a pickup. */
            handoff_lag_seconds: number | null;
            awaiting_read_back: number;
            unknown_outcomes: number;
            /** @description By the source that lost. */
            conflicts: {
                [key: string]: number;
            };
            delivered_without_pickup: number;
            /** @description Of the oldest command or read that is not settled. */
            backlog_age_seconds: number;
        };
        Handoff: {
            carrier: string | null;
            branch_id: string | null;
            pickups: number;
            median_seconds: number;
            p90_seconds: number;
            longest_seconds: number;
        };
        CarrierView: {
            id: string;
            version: number;
            /** @description On the ingress port. Null without a secret. */
            webhook_path: string | null;
            rests_on: string | null;
            preset: string | null;
            /** @description Salla's ids or names for it. */
            known_as: string[];
            /** @description Of a time that gives none itself. */
            timezone: string | null;
            /** @description Null for one that only sends reports. */
            fields: components["schemas"]["FieldPaths"] | (null);
            /** @description By code, in upper case. */
            codes: {
                [key: string]: "delivered" | "exception" | "in_transit" | "other" | "out_for_delivery" | "picked_up" | "ready" | "returning";
            };
            /** @enum {string} */
            check: "signature" | "token" | "url";
            header: string;
        };
        FieldPaths: {
            /** @description Only objects under a key of this name are scans. */
            scans?: string;
            /** @description In the scan, or else in the nearest object around it. The rest are in the scan itself. */
            waybill: string;
            code: string;
            /** @description If the day and the time of day are apart. */
            date?: string;
            time: string;
            zone?: string;
            event_id?: string;
        };
        Trial: {
            observations: {
                subject: string;
                code: string;
                type: string | null;
                time_as_sent: string;
                occurred_at: string | null;
                doubt: string | null;
            }[];
            fault: string | null;
        };
        UnreadCall: {
            id: string;
            /** Format: date-time */
            received_at: string;
            /** @description Null while it waits to be read again. */
            cause: string | null;
            payload: string;
        };
        ParcelView: {
            /** @description From `parcel.ready`. */
            parcel_id: string;
            /** @description From the same. */
            try: number;
            /** @description `pending`, `issued`, `refused`, `unknown` or `voided`. Under `unknown`, Salla may have issued one. */
            state: string;
            /** @description The shipment that the parcel is. */
            shipment_id: string | null;
            /** @description Its waybill. */
            tracking_number: string | null;
            /** @description The carrier's name. */
            carrier: string | null;
            /** @description Where to get it for printing. */
            url: string | null;
            /** @description Why it waits, or was refused. */
            detail: string | null;
            order_id: string;
            version: number;
        };
        DiscrepancyWithHistory: {
            id: string;
            store_id: string | null;
            kind: string;
            title: string;
            /** @description Shared by those that one incident would explain. */
            cause: string;
            /** @enum {string} */
            severity: "serious" | "warning";
            /** @description The service that found it. */
            owner: string;
            subject: string;
            order_id: string | null;
            /** @enum {string} */
            state: "accepted" | "closed" | "explained" | "open";
            /** @description Rises when its facts or its state change, and with each fix. */
            version: number;
            detail: string;
            sides: components["schemas"]["Side"][];
            proposed_fix: components["schemas"]["ProposedFix"];
            assignee: string | null;
            opened_at: string;
            closed_at: string | null;
            times_opened: number;
            history: components["schemas"]["HistoryEntry"][];
        };
        HistoryEntry: {
            at: string;
            /** @enum {string} */
            event: "accepted" | "assigned" | "changed" | "closed" | "commented" | "fix_failed" | "fixed" | "opened" | "reopened";
            actor: string;
            text: string | null;
        };
        CauseView: {
            count: number;
            oldest: components["schemas"]["Discrepancy"];
            kind: string;
            /** @description Shared by those that one incident would explain. */
            cause: string;
            /** @enum {string} */
            severity: "serious" | "warning";
        };
        BulkPreview: {
            preview_id: string;
            count: number;
            examples: components["schemas"]["Discrepancy"][];
        };
        BulkResult: {
            done: number;
            /** @description Each with its current facts. */
            refused: {
                code: string;
                detail: string;
                current: components["schemas"]["Discrepancy"];
            }[];
            /** @description Send the same request again until this is 0. */
            remaining: number;
        };
        Run: {
            id: string;
            store_id: string;
            /** @enum {string} */
            scope: "changed" | "full";
            /**
             * @description `confirming` waits for what was in flight. One that could not reach a source ends `incomplete`.
             * @enum {string}
             */
            state: "comparing" | "completed" | "confirming" | "incomplete" | "queued";
            checkpoint: string;
            compared: number;
            unreachable: string[];
            requested_by: string;
            /** Format: date-time */
            requested_at: string;
            /** Format: date-time */
            compared_at: string | null;
            /** Format: date-time */
            finished_at: string | null;
        };
        AlertView: {
            id: string;
            cause: string;
            /** @description Null while its incident is being gathered. */
            subject: string | null;
            /** Format: date-time */
            created_at: string;
            delivered: string[];
            /** @description Why the last attempt failed. Sanad retries until one succeeds. */
            error: string | null;
        };
        OrderEvent: {
            /** @description A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
            event_id: string;
            /** @description `order.created` for version 1, then `order.updated`, or `relocation.` and the state that one has reached. Skip types that you do not know. */
            type: string;
            /** @description The store's Salla merchant id. */
            store_id: string;
            /** @description The key of the record. An order is identified by store and id together. */
            order_id: string;
            /** @description 1, 2, 3… for each order, with no gap. */
            aggregate_version: number;
            /** @description Rises only when Sanad is restored from a backup, after which versions may repeat. */
            epoch: number;
            /** @description When Sanad made this version. */
            occurred_at: string;
            /** @description The fields of `order` that differ from the version before, `contact` for a name or address, and `times` for a time that has moved to another month. Empty in version 1. */
            changed: string[];
            /** @description The whole order, in `order.created` and `order.updated`. */
            order: components["schemas"]["Order"] | (null);
            /** @description For `relocation.*`, which has no `order`. */
            relocation: components["schemas"]["Relocation"] | (null);
            /** @description The entries that this version adds to the payments journal. Null if none. */
            journal: components["schemas"]["JournalEntry"][] | null;
            /** @description True if nothing has changed, and this only says again what is so. */
            republished: boolean | null;
            /** @description Given with `order`. */
            times: components["schemas"]["OrderTimes"] | (null);
        };
        Relocation: {
            /** @description Its id. */
            id: string;
            /** @description Unique in its store. Book a move once for each key, and acknowledge it by this. */
            operation_key: string;
            /** @description Such as `confirmed`, `rejected` or `exception`. */
            state: string;
            /** @description Whether the units have moved. Null while nobody knows. */
            moved: boolean | null;
            /** @description Salla's reply was lost, and only reading showed the move. */
            confirmed_after_read: boolean;
            /** @description The branch that they leave. */
            source: string;
            /** @description The branch that they go to. */
            destination: string;
            /** @description What was sent, or else what was asked for. Empty for a whole order that was never sent. */
            items: components["schemas"]["RelocatedUnits"][];
            /** @description Who asked. */
            requested_by: string;
            /** @description Why. */
            reason: string;
            /** @description Why it waits, or ended as it did. */
            detail: string | null;
            /** @description The relocation that it tries again. */
            retry_of: string | null;
            /** @description The relocation that it reverses. */
            compensates: string | null;
        };
        StoreEvent: {
            /** @description A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
            event_id: string;
            /** @description `store.connected` for version 1, then `store.updated`. Skip types that you do not know. */
            type: string;
            /** @description The store's Salla merchant id. */
            store_id: string;
            /** @description 1, 2, 3… for each store, with no gap. */
            aggregate_version: number;
            /** @description When Sanad made this version. */
            occurred_at: string;
            /** @description The whole store. */
            store: components["schemas"]["Store"] | (null);
            /** @description Rises only when Sanad is restored from a backup, after which versions may repeat. Null counts as 1. */
            epoch: number | null;
            /** @description True if nothing has changed, and this only says again what is so. */
            republished: boolean | null;
        };
        InventoryEvent: {
            /** @description A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
            event_id: string;
            /** @description `stock.changed`; `item.changed`; `order.matched`; `reservation.held`, `.changed`, `.used`, `.released` or `.expired`; or `reservation.refused`, the answer to a command that changed nothing. Skip types that you do not know. */
            type: string;
            /** @description The store's Salla merchant id. */
            store_id: string;
            /** @description 1, 2, 3… for each balance and each reservation, with no gap. Null in a refusal. */
            aggregate_version: number | null;
            /** @description When Sanad made this version. */
            occurred_at: string;
            /** @description The reservation's order, or the one that was matched. */
            order_id: string | null;
            /** @description For `stock.changed`: the balance now. */
            stock: components["schemas"]["StockLevel"] | (null);
            /** @description For `stock.changed`: the movements since the last version that moved or blocked units. */
            movements: components["schemas"]["Movement"][] | null;
            /** @description For `reservation.*`, but for a refusal. */
            reservation: components["schemas"]["Reservation"] | (null);
            /** @description For `reservation.refused`. `ce_causationid` names the command. */
            refusal: components["schemas"]["StockRefusal"] | (null);
            /** @description Rises only when Sanad is restored from a backup, after which versions may repeat. Null counts as 1. */
            epoch: number | null;
            /** @description True if nothing has changed, and this only says again what is so. */
            republished: boolean | null;
            /** @description For `item.changed`, which is published for an item that is intangible or has just stopped being so. */
            item: components["schemas"]["CatalogItem"] | (null);
            /** @description For `order.matched`: each line for which Salla named no item, and that has been matched to one. */
            matches: components["schemas"]["MatchedLine"][] | null;
        };
        StockLevel: {
            /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own. */
            item: string;
            /** @description A branch, or a place that was added to the store. */
            location: string;
            /** @description Salla does not count it, so it has no `on_hand` or `available`. */
            unlimited: boolean;
            /** @description Units on the shelf, reserved and blocked ones included. */
            on_hand: number | null;
            /** @description Units held for open orders and reservations. */
            reserved: number;
            /** @description Units that may not be sold. */
            blocked: number;
            /** @description Units that the policy keeps back. */
            safety_stock: number;
            /** @description Units that the policy adds or takes away. */
            adjustment: number;
            /** @description While Salla owns the stock: what its last quantity had that no movement explains yet. */
            unexplained: number;
            /** @description Units that were promised or shipped, and that stock cannot cover. */
            short: number;
            /** @description on_hand − reserved − blocked − safety_stock + adjustment + unexplained − short, or 0 if that is less. */
            available: number | null;
        };
        StockRefusal: {
            /** @description The reservation that the command named. */
            reservation_id: string;
            /** @description As in the API, such as `insufficient_stock`. */
            code: string;
            /** @description The cause, in a sentence. */
            detail: string;
            /** @description For `insufficient_stock`. */
            shortages: components["schemas"]["Shortage"][];
        };
        Shortage: {
            /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own. */
            item: string;
            /** @description A branch, or a place that was added to the store. */
            location: string;
            /** @description Units asked for. */
            wanted: number;
            /** @description Units to be had. */
            available: number;
        };
        CatalogItem: {
            /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own. */
            item: string;
            /** @description A label only: it may be missing or repeated. */
            sku: string | null;
            /** @description The product's name. */
            name: string | null;
            /** @description `goods`, `bundle`, or `intangible` for a digital product or a service. */
            kind: string;
        };
        MatchedLine: {
            /** @description The line's id. */
            line_id: string;
            /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own. */
            item: string;
        };
        ShipmentEvent: {
            /** @description A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
            event_id: string;
            /** @description `shipment.created` for version 1, then `shipment.updated`. Skip types that you do not know. */
            type: string;
            /** @description The store's Salla merchant id. */
            store_id: string;
            /** @description The order's id. */
            order_id: string;
            /** @description It rises by one for each shipment. It is not its order's version. */
            shipment_version: number;
            /** @description When Sanad made this version. */
            occurred_at: string;
            /** @description The whole shipment. */
            shipment: components["schemas"]["Shipment"] | (null);
            /** @description Rises only when Sanad is restored from a backup, after which versions may repeat. Null counts as 1. */
            epoch: number | null;
            /** @description True if nothing has changed, and this only says again what is so. */
            republished: boolean | null;
        };
        Shipment: {
            /** @description Salla's shipment id, or a UUID for a parcel that Salla did not label. */
            id: string;
            /** @description The order's id. */
            order_id: string;
            /**
             * @description Which way it goes.
             * @enum {string}
             */
            direction: "outbound" | "return" | "unknown";
            /**
             * @description Where it is.
             * @enum {string}
             */
            status: "cancelled" | "delivered" | "exception" | "in_transit" | "label_created" | "out_for_delivery" | "pending" | "returning" | "unknown";
            /** @description The status in Salla's own word. */
            salla_status: string | null;
            /** @description Salla's id of the carrier. */
            carrier_id: string | null;
            /** @description Salla's name for the carrier. */
            carrier_name: string | null;
            /** @description The waybill. */
            shipping_number: string | null;
            /** @description The number that the carrier tracks it by. */
            tracking_number: string | null;
            /** @description The branch that it leaves from, or that a return goes to. */
            branch_id: string | null;
            /** @description When Salla created it. */
            created_at: string | null;
            /** @description What it holds. Empty if Salla has not said. */
            lines: components["schemas"]["ShipmentLine"][];
            /** @description When the warehouse reported it ready, or else when it was labelled. */
            ready_at: string | null;
            /** @description The carrier has had it, whether or not anyone knows since when. */
            has_left: boolean;
            /** @description When the carrier took it, by a witness. */
            picked_up_at: string | null;
            /** @description That witness: `carrier`, `warehouse`, `driver` or `operator`. */
            pickup_source: string | null;
            /** @description Only while no witness has given the pickup time. */
            pickup_bound: components["schemas"]["PickupBound"] | (null);
            /** @description When it was delivered, by a witness. */
            delivered_at: string | null;
            /** @description That witness. */
            delivery_source: string | null;
        };
        AccountingEvent: {
            /** @description A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
            event_id: string;
            /** @description `document.posted`; `document.updated`, when Salla's number or a line's item becomes known; `settlement.posted`; or `month.closed`. Skip types that you do not know. */
            type: string;
            /** @description The store's Salla merchant id. */
            store_id: string;
            /** @description Null for a closing. */
            order_id: string | null;
            /**
             * @description Always null, since these events take none of the order's or the store's versions.
             * @enum {string|null}
             */
            aggregate_version: null;
            /** @description 1, 2, 3… for each order's books, with no gap. Null for a closing. */
            books_version: number | null;
            /** @description Rises only when Sanad is restored from a backup, after which versions may repeat. */
            epoch: number;
            /** @description When Sanad published it. */
            occurred_at: string;
            /** @description True if it was published before, and this only says again what is so. */
            republished: boolean | null;
            /** @description For `document.*`. */
            document: components["schemas"]["AccountingDocument"] | (null);
            /** @description For `settlement.posted`. */
            settlement: components["schemas"]["Settlement"] | (null);
            /** @description For `month.closed`. */
            closing: components["schemas"]["MonthClosing"] | (null);
        };
        AccountingDocument: {
            /** @description The order's id, a dash, and its place among the order's documents. Unique within its store. */
            id: string;
            /** @description `invoice` or `credit_note`. Both have positive amounts. */
            type: string;
            /** @description `sale`, `edit`, `cancellation`, `return`, `refund`, `salla_document`, or `correction` for one that takes back what an earlier document booked wrongly or in the wrong month. */
            reason: string;
            /** @description The order's id. */
            order_id: string;
            /** @description The order number that people see. */
            order_reference: string | null;
            /** @description The store's day on which it is booked, as YYYY-MM-DD. */
            date: string;
            /** @description The day on which it happened. It is earlier than `date` if that month was closed by then. */
            original_date: string;
            /** @description When it happened. */
            occurred_at: string;
            /** @description The time is not known, and the order's last change stands in for it. */
            is_date_estimated: boolean;
            /** @description For a credit note, the id of the order's invoice that it credits. */
            credited_invoice: string | null;
            /** @description The number of Salla's matching tax invoice or credit note. */
            salla_number: string | null;
            /** @description SAR for one unit. Null for a document in SAR, or if the order has none. */
            exchange_rate: string | null;
            net: components["schemas"]["Money"];
            vat: components["schemas"]["Money"];
            gross: components["schemas"]["Money"];
            /** @description They add up to the document exactly. */
            lines: components["schemas"]["DocumentLine"][];
        };
        DocumentLine: {
            /** @description `goods`, `option`, `shipping`, `cod_fee` or `rounding`. */
            kind: string;
            /** @description The id of the order's line or option. */
            line_id: string | null;
            /** @description As in the order. */
            item: string | null;
            /** @description As in the order. */
            sku: string | null;
            /** @description The product's name. */
            name: string | null;
            /** @description A decimal. It is 0 where only the price changes, as in a goodwill refund. */
            quantity: string;
            /** @description A percentage with two decimals, such as 15.00. */
            vat_rate: string;
            /** @description `standard`, `zero_rated` or `export`. */
            vat_category: string;
            net: components["schemas"]["Money"];
            vat: components["schemas"]["Money"];
            gross: components["schemas"]["Money"];
            /** @description In SAR, at the document's `exchange_rate`. Null if it has none. */
            net_sar: components["schemas"]["Money"] | (null);
            /** @description Likewise. */
            vat_sar: components["schemas"]["Money"] | (null);
        };
        Settlement: {
            /** @description The id of the order's journal entry. Later settlements of the same entry add a dash and a number. */
            id: string;
            /** @description `payment` by the customer, `refund` to the customer, or `payout` of cash by a carrier. */
            type: string;
            /** @description The order's id. */
            order_id: string;
            /** @description The order number that people see. */
            order_reference: string | null;
            /** @description The store's day on which it is booked, as YYYY-MM-DD. */
            date: string;
            /** @description The day on which it happened. It is earlier than `date` if that month was closed by then. */
            original_date: string;
            /** @description When it happened. */
            occurred_at: string;
            /** @description The time is not known, and the order's last change stands in for it. */
            is_date_estimated: boolean;
            amount: components["schemas"]["Money"];
            /** @description At the order's exchange rate. Null for an amount in SAR, or if the order has none. */
            amount_sar: components["schemas"]["Money"] | (null);
            /** @description Such as `mada`, `bank` or `cod`. */
            method: string | null;
            /** @description Its id at the provider, the bank, the carrier or Salla. */
            reference: string | null;
            /** @description The settlement that it takes back. */
            reverses: string | null;
            /** @description Any rest stays on the order's account, as a prepayment or an overpayment does. */
            settles: components["schemas"]["SettledAmount"][];
        };
        SettledAmount: {
            /** @description An invoice for a payment, or a credit note for a refund. */
            document_id: string;
            amount: components["schemas"]["Money"];
        };
        MonthClosing: {
            /** @description YYYY-MM. */
            month: string;
            /** @description When it was closed. */
            closed_at: string;
            /** @description Who closed it. */
            actor: string;
        };
        WithSecret: {
            id: string;
            /** Format: date-time */
            created_at: string;
            location: string | null;
            /** @description Rises when its URL, its types or its pause changes. */
            version: number;
            url: string;
            types: string[];
            paused_by: string | null;
            created_by: string;
            pending: number;
            /** Format: date-time */
            oldest_at: string | null;
            paused: boolean;
            /** @description Events of its feed that it has yet to come to, wanted or not. */
            unread: number;
            secret: string;
        };
        WebhookView: {
            id: string;
            /** Format: date-time */
            created_at: string;
            location: string | null;
            /** @description Rises when its URL, its types or its pause changes. */
            version: number;
            url: string;
            types: string[];
            paused_by: string | null;
            created_by: string;
            pending: number;
            /** Format: date-time */
            oldest_at: string | null;
            paused: boolean;
            /** @description Events of its feed that it has yet to come to, wanted or not. */
            unread: number;
        };
        Delivery: {
            position: string;
            event_id: string;
            type: string;
            /** @description The order, or whatever else the event is about. A key's events are delivered in order. */
            key: string;
            /** @enum {string} */
            state: "delivered" | "expired" | "pending" | "skipped";
            /** @description The newest, oldest first. */
            attempts: components["schemas"]["Attempt"][];
            /** @description Who skipped it, and why. */
            note: string | null;
            /** Format: date-time */
            queued_at: string;
        };
        Attempt: {
            at: string;
            status: number | null;
            error: string | null;
            took_ms: number;
        };
        VatReport: {
            /** @description It leaves out the orders that have no exchange rate. Their rate's `in_sar` is null. */
            vat_return: components["schemas"]["VatReturnRow"][];
            /** @description The orders that are in none of these figures, because their VAT is unknown. `order_ids` has the first hundred. */
            unknown_vat: {
                count: number;
                order_ids: string[];
            };
            data: components["schemas"]["VatByRate"][];
            next_cursor: string | null;
        };
        VatReturnRow: {
            /** @enum {string} */
            category: "export" | "standard" | "zero_rated";
            sales: components["schemas"]["Money"];
            adjustments: components["schemas"]["Money"];
            vat: components["schemas"]["Money"];
        };
        VatByRate: {
            currency: string;
            rate: string;
            sales: components["schemas"]["NetAndVat"];
            adjustments: components["schemas"]["NetAndVat"];
            /** @description Null if some of it has no exchange rate. */
            in_sar: components["schemas"]["NetAndVat"] | (null);
            net: components["schemas"]["Money"];
            vat: components["schemas"]["Money"];
        };
        NetAndVat: {
            net: components["schemas"]["Money"];
            vat: components["schemas"]["Money"];
        };
        PeriodReview: {
            /** @description Every change of an order up to the request has been posted. */
            is_caught_up: boolean;
            /** @description The period starts before the store was connected, and no backfill has proven those days. */
            lacks_history: boolean;
            /** @description The number of orders of each kind. */
            unresolved: {
                /** @enum {string} */
                kind: "amounts_unexplained" | "customer_owed" | "destination_unknown" | "exchange_rate_unknown" | "order_unread" | "payment_set_aside" | "refund_amount_unknown" | "salla_credit_note_missing" | "salla_document_differs" | "salla_document_doubled" | "salla_invoice_missing" | "vat_unknown";
                count: number;
            }[];
            /** @description Give it to each request of an export as `through`, so that all have the same entries. */
            position: string;
        };
        UnresolvedView: {
            order_id: string;
            order_reference: string | null;
            order_total: components["schemas"]["Money"] | (null);
            /** @enum {string} */
            kind: "amounts_unexplained" | "customer_owed" | "destination_unknown" | "exchange_rate_unknown" | "order_unread" | "payment_set_aside" | "refund_amount_unknown" | "salla_credit_note_missing" | "salla_document_differs" | "salla_document_doubled" | "salla_invoice_missing" | "vat_unknown";
            day: string;
            detail: string;
        };
        ClosingView: {
            month: string;
            /** @description These two are null in the preview of a month that is open. */
            closed_at: string | null;
            actor: string | null;
            /** @description In a preview: why it cannot be closed now. */
            refusal: {
                code: string;
                detail: string;
                reason: string;
                params: components["schemas"]["RefusalParams"];
            } | null;
            /** @description Each kind with its first orders. `GET books/unresolved` lists them all. */
            unresolved: {
                /** @enum {string} */
                kind: "amounts_unexplained" | "customer_owed" | "destination_unknown" | "exchange_rate_unknown" | "order_unread" | "payment_set_aside" | "refund_amount_unknown" | "salla_credit_note_missing" | "salla_document_differs" | "salla_document_doubled" | "salla_invoice_missing" | "vat_unknown";
                count: number;
                orders: components["schemas"]["UnresolvedView"][];
            }[];
        };
        BookedOrder: {
            /** @description Salla's order id, up to 19 digits, or a UUID for another channel's order. Unique within its store. */
            id: string;
            /** @description The order number that people see. */
            reference: string | null;
            /**
             * @description The headline, for lists.
             * @enum {string}
             */
            status: "awaiting_payment" | "cancelled" | "delivered" | "draft" | "in_progress" | "on_hold" | "pending_inventory" | "ready_to_ship" | "returned" | "returning" | "shipped" | "under_review" | "unknown";
            states: components["schemas"]["OrderStates"];
            /** @description Holds, fulfillments, reships, returns and requests. Null until it has any. */
            handling: components["schemas"]["Handling"] | (null);
            /** @description Where it was sold. Null for Salla. */
            channel: string | null;
            /** @description The total, tax included. Salla's is the truth even where the parts do not add up. */
            total: components["schemas"]["Money"] | (null);
            /** @description True once the time, status, total and lines are known. Book an order only then. */
            complete: boolean;
            /** @description True if it was placed before the store was connected, or the store is not connected yet. */
            historical: boolean;
            /** @description When the order was placed. */
            placed_at: string | null;
            milestones: components["schemas"]["Milestones"];
            /** @description The status as Salla last gave it, even one that Sanad does not know. */
            salla_status: components["schemas"]["SallaStatus"] | (null);
            /** @description Salla's customer id. */
            customer_id: string | null;
            /** @description Salla's slug, such as `mada`, `bank` or `cod`. */
            payment_method: string | null;
            /** @description The branch or other location that ships or hands over the order. */
            branch_id: string | null;
            /** @description The lines, before discounts and tax. */
            subtotal: components["schemas"]["Money"] | (null);
            /** @description Shipping, before tax. */
            shipping_cost: components["schemas"]["Money"] | (null);
            /** @description The fee for cash on delivery. */
            cod_fee: components["schemas"]["Money"] | (null);
            /** @description All tax on the order. */
            tax: components["schemas"]["Money"] | (null);
            /** @description The tax rate as a decimal, such as 15.00. */
            tax_percent: string | null;
            /** @description The discounts applied. */
            discounts: components["schemas"]["Discount"][];
            /** @description What is collected at the door: for cash on delivery, the total less any part payment. Zero if prepaid, cancelled or returned undelivered. Null while the payment method is unknown. */
            amount_to_collect: components["schemas"]["Money"] | (null);
            /** @description What deserves a look: `total_mismatch`, `amount_rounded`, `unknown_status`, `missing_in_salla`, `payment_conflict`, `shipment_conflict`. */
            flags: string[];
            /** @description Which of `placed_at`, `status`, `total` and `lines` Salla has yet to give. Empty once `complete`. */
            lacks: string[] | null;
            /**
             * @description What its status means in its store, or `dormant` if it is not closed and has been idle for 30 days.
             * @enum {string|null}
             */
            activity: "closed" | "dormant" | "open" | "shipped" | "unknown" | null;
            /** @description Where each unit is, if a relocation has split the order between branches. Otherwise all are at `branch_id`. */
            allocation: components["schemas"]["AllocatedUnits"][] | null;
            /** @description Why another channel's order is on hold or cancelled, such as `insufficient_stock`, `payment_declined` or `timed_out`. */
            stop_reason: string | null;
            /** @description Null until the total is known. */
            payments: components["schemas"]["PaymentTotals"] | (null);
            /** @description Salla's invoices, oldest first. Null if there is none. */
            invoices: components["schemas"]["Invoice"][] | null;
            /** @description Priced options of the order itself, such as gift wrap. Each is a charge of its own, with no item. Null if there is none. */
            options: components["schemas"]["OrderLine"][] | null;
            /** @description With the lines and options, their `gross` adds up to `total` and their `vat` to `tax`, exactly. Null while the order's lines or its VAT are unknown. */
            charges: components["schemas"]["Charge"][] | null;
            /** @description SAR for one unit of the order's currency. Null for an order in SAR, or if Salla has given none. */
            exchange_rate: string | null;
            /** @description The ISO 3166 code of the country in the shipping address. */
            destination_country: string | null;
            customer_name: string | null;
            /** @description It has an invoice. */
            is_sale: boolean;
            /** @description Each of its rates, such as `15.00` or `15.00; 0.00`, or `unknown`. */
            vat_rate: string;
            references: components["schemas"]["OutsideReference"][];
        };
        BookedRefund: {
            /** @description A UUID. A refund that was asked of Sanad has the refund's. */
            id: string;
            /**
             * @description What happened.
             * @enum {string}
             */
            kind: "authorization" | "capture" | "match" | "refund" | "remittance" | "reversal" | "unknown" | "void";
            /** @description Null if Salla told of a refund and not of its amount. */
            amount: components["schemas"]["Money"] | (null);
            /** @description Such as `mada`, `bank` or `cod`. */
            method: string | null;
            /** @description Who says so: `salla_order`, `salla_transaction`, `salla_refund`, `salla`, `salla_dashboard`, `provider`, `outside`, `delivery`, `statement` or `sanad`. */
            source: string;
            /** @description Its id at the provider, the bank or Salla. */
            reference: string | null;
            /** @description For a reversal or a match, the entry's id. Otherwise the `reference` of the authorization or capture that it acts on. */
            concerns: string | null;
            /** @description When it happened. */
            occurred_at: string;
            /** @description Who recorded it. */
            actor: string;
            /** @description Why. */
            reason: string | null;
            /** @description Why it moves no money. Null if it counts. */
            set_aside: string | null;
            /** @description For a refund: what it is made of. */
            shares: components["schemas"]["RefundShares"] | (null);
            /** @description For a refund by line. */
            lines: components["schemas"]["RefundedLine"][];
            /** @description The day on which it is booked. */
            date: string;
            order: {
                /** @description Salla's order id, up to 19 digits, or a UUID for another channel's order. Unique within its store. */
                id: string;
                /** @description The order number that people see. */
                reference: string | null;
                /** @description Salla's invoices, oldest first. Null if there is none. */
                invoices: components["schemas"]["Invoice"][] | null;
                /** @description It has an invoice. */
                is_sale: boolean;
                /** @description Each of its rates, such as `15.00` or `15.00; 0.00`, or `unknown`. */
                vat_rate: string;
                currency: string | null;
            };
            references: components["schemas"]["OutsideReference"][];
        };
        DeadLetter: {
            /** @description A UUIDv7, so ids sort by age. */
            id: string;
            /** @description The topic, or `salla` for a webhook. */
            source: string;
            type: string | null;
            store_id: string | null;
            key: string | null;
            order_id: string | null;
            /**
             * @description A `waiting` message has no fault of its own: it is behind a parked one of the same store and key.
             * @enum {string}
             */
            state: "parked" | "waiting";
            cause: string | null;
            attempts: number;
            parked_at: string;
        };
        InspectedDeadLetter: {
            headers: {
                [key: string]: string;
            };
            /** @description A message as it decodes. */
            record: Record<string, unknown> | null;
            /** @description A webhook's body with its secrets masked, or the bytes of a message that does not decode. */
            text: string | null;
            /** @description A UUIDv7, so ids sort by age. */
            id: string;
            /** @description The topic, or `salla` for a webhook. */
            source: string;
            type: string | null;
            store_id: string | null;
            key: string | null;
            order_id: string | null;
            /**
             * @description A `waiting` message has no fault of its own: it is behind a parked one of the same store and key.
             * @enum {string}
             */
            state: "parked" | "waiting";
            cause: string | null;
            attempts: number;
            parked_at: string;
        };
    };
    responses: {
        /** @description A refusal, or a failure */
        Problem: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["ProblemDetails"];
            };
        };
    };
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type IssueKey = components['schemas']['IssueKey'];
export type WithActor = components['schemas']['WithActor'];
export type AddUser = components['schemas']['AddUser'];
export type SetRole = components['schemas']['SetRole'];
export type AcceptInvitation = components['schemas']['AcceptInvitation'];
export type SignIn = components['schemas']['SignIn'];
export type NothingLost = components['schemas']['NothingLost'];
export type ConfirmRestore = components['schemas']['ConfirmRestore'];
export type AddStore = components['schemas']['AddStore'];
export type Switches = components['schemas']['Switches'];
export type ChangeStore = components['schemas']['ChangeStore'];
export type AddLocation = components['schemas']['AddLocation'];
export type PastedTokens = components['schemas']['PastedTokens'];
export type MapStatuses = components['schemas']['MapStatuses'];
export type MoneyField = components['schemas']['MoneyField'];
export type Line = components['schemas']['Line'];
export type Prepayment = components['schemas']['Prepayment'];
export type Payment = components['schemas']['Payment'];
export type ShippingAddress = components['schemas']['ShippingAddress'];
export type Customer = components['schemas']['Customer'];
export type PlaceOrder = components['schemas']['PlaceOrder'];
export type WithReason = components['schemas']['WithReason'];
export type SetPlacementPolicy = components['schemas']['SetPlacementPolicy'];
export type RecordPayment = components['schemas']['RecordPayment'];
export type Report = components['schemas']['Report'];
export type Reports = components['schemas']['Reports'];
export type Coordinates = components['schemas']['Coordinates'];
export type ChangeAddress = components['schemas']['ChangeAddress'];
export type ReviewRequest = components['schemas']['ReviewRequest'];
export type SetCommandPolicy = components['schemas']['SetCommandPolicy'];
export type Versioned = components['schemas']['Versioned'];
export type Release = components['schemas']['Release'];
export type Fulfill = components['schemas']['Fulfill'];
export type LineUnits = components['schemas']['LineUnits'];
export type CancelOrder = components['schemas']['CancelOrder'];
export type ReshipOrder = components['schemas']['ReshipOrder'];
export type RefundLine = components['schemas']['RefundLine'];
export type PaidAlready = components['schemas']['PaidAlready'];
export type AskRefund = components['schemas']['AskRefund'];
export type ReviewOperation = components['schemas']['ReviewOperation'];
export type SetCodPolicy = components['schemas']['SetCodPolicy'];
export type StatementLine = components['schemas']['StatementLine'];
export type ImportStatement = components['schemas']['ImportStatement'];
export type FulfillmentReport = components['schemas']['FulfillmentReport'];
export type FulfillmentReports = components['schemas']['FulfillmentReports'];
export type OverrideFulfillment = components['schemas']['OverrideFulfillment'];
export type SetFulfillmentPolicy = components['schemas']['SetFulfillmentPolicy'];
export type OpenReturn = components['schemas']['OpenReturn'];
export type Noted = components['schemas']['Noted'];
export type ReceivedLine = components['schemas']['ReceivedLine'];
export type ReceiveReturn = components['schemas']['ReceiveReturn'];
export type InspectedLine = components['schemas']['InspectedLine'];
export type InspectReturn = components['schemas']['InspectReturn'];
export type SettleReturn = components['schemas']['SettleReturn'];
export type Units = components['schemas']['Units'];
export type Relocate = components['schemas']['Relocate'];
export type Acknowledge = components['schemas']['Acknowledge'];
export type Review = components['schemas']['Review'];
export type Drain = components['schemas']['Drain'];
export type SetRelocationPolicy = components['schemas']['SetRelocationPolicy'];
export type EraseDetails = components['schemas']['EraseDetails'];
export type AddReference = components['schemas']['AddReference'];
export type Register = components['schemas']['Register'];
export type Booking = components['schemas']['Booking'];
export type AcknowledgeOrders = components['schemas']['AcknowledgeOrders'];
export type StartBackfill = components['schemas']['StartBackfill'];
export type Component = components['schemas']['Component'];
export type DescribeItem = components['schemas']['DescribeItem'];
export type PolicyRule = components['schemas']['PolicyRule'];
export type SetPolicy = components['schemas']['SetPolicy'];
export type ReservedLine = components['schemas']['ReservedLine'];
export type Reserve = components['schemas']['Reserve'];
export type Revise = components['schemas']['Revise'];
export type Extend = components['schemas']['Extend'];
export type Advance = components['schemas']['Advance'];
export type PlaceFilter = components['schemas']['PlaceFilter'];
export type RecordMovement = components['schemas']['RecordMovement'];
export type RecordTransfer = components['schemas']['RecordTransfer'];
export type SendCount = components['schemas']['SendCount'];
export type ExpectedChange = components['schemas']['ExpectedChange'];
export type SettleDifferences = components['schemas']['SettleDifferences'];
export type SetShippingPolicy = components['schemas']['SetShippingPolicy'];
export type Correct = components['schemas']['Correct'];
export type ReviewObservation = components['schemas']['ReviewObservation'];
export type Observe = components['schemas']['Observe'];
export type Scan = components['schemas']['Scan'];
export type ObserveMany = components['schemas']['ObserveMany'];
export type Parcel = components['schemas']['Parcel'];
export type Manifest = components['schemas']['Manifest'];
export type Paths = components['schemas']['Paths'];
export type RegisterCarrier = components['schemas']['RegisterCarrier'];
export type Sample = components['schemas']['Sample'];
export type ReviewLabel = components['schemas']['ReviewLabel'];
export type Fix = components['schemas']['Fix'];
export type Accept = components['schemas']['Accept'];
export type Assign = components['schemas']['Assign'];
export type Comment = components['schemas']['Comment'];
export type FixCause = components['schemas']['FixCause'];
export type AcceptCause = components['schemas']['AcceptCause'];
export type AssignCause = components['schemas']['AssignCause'];
export type CommentOnCause = components['schemas']['CommentOnCause'];
export type StartRun = components['schemas']['StartRun'];
export type SetDeadlines = components['schemas']['SetDeadlines'];
export type AddWebhook = components['schemas']['AddWebhook'];
export type ChangeWebhook = components['schemas']['ChangeWebhook'];
export type ReplayWebhook = components['schemas']['ReplayWebhook'];
export type SetAccountCodes = components['schemas']['SetAccountCodes'];
export type CloseMonth = components['schemas']['CloseMonth'];
export type ProblemDetails = components['schemas']['ProblemDetails'];
export type RefusalParams = components['schemas']['RefusalParams'];
export type FieldError = components['schemas']['FieldError'];
export type Caller = components['schemas']['Caller'];
export type IssuedKey = components['schemas']['IssuedKey'];
export type Key = components['schemas']['Key'];
export type User = components['schemas']['User'];
export type Invitation = components['schemas']['Invitation'];
export type SignInLink = components['schemas']['SignInLink'];
export type Explanation = components['schemas']['Explanation'];
export type Discrepancy = components['schemas']['Discrepancy'];
export type Side = components['schemas']['Side'];
export type ProposedFix = components['schemas']['ProposedFix'];
export type Pending = components['schemas']['Pending'];
export type NextAction = components['schemas']['NextAction'];
export type TimelineEntry = components['schemas']['TimelineEntry'];
export type SystemStatus = components['schemas']['SystemStatus'];
export type JobStatus = components['schemas']['JobStatus'];
export type StoredFinding = components['schemas']['StoredFinding'];
export type Republication = components['schemas']['Republication'];
export type StoreErasure = components['schemas']['StoreErasure'];
export type Recovery = components['schemas']['Recovery'];
export type WaitingStore = components['schemas']['WaitingStore'];
export type LostTime = components['schemas']['LostTime'];
export type FileSummary = components['schemas']['FileSummary'];
export type SheetSummary = components['schemas']['SheetSummary'];
export type StatementPreview = components['schemas']['StatementPreview'];
export type StoreView = components['schemas']['StoreView'];
export type Connection = components['schemas']['Connection'];
export type Location = components['schemas']['Location'];
export type Automation = components['schemas']['Automation'];
export type AutomationSince = components['schemas']['AutomationSince'];
export type Preview = components['schemas']['Preview'];
export type Store = components['schemas']['Store'];
export type StoreCheck = components['schemas']['StoreCheck'];
export type ScopeCheck = components['schemas']['ScopeCheck'];
export type Assumption = components['schemas']['Assumption'];
export type StoreStatus = components['schemas']['StoreStatus'];
export type Subscribed = components['schemas']['Subscribed'];
export type OrderStates = components['schemas']['OrderStates'];
export type Milestones = components['schemas']['Milestones'];
export type SallaStatus = components['schemas']['SallaStatus'];
export type Money = components['schemas']['Money'];
export type Discount = components['schemas']['Discount'];
export type OrderLine = components['schemas']['OrderLine'];
export type AllocatedUnits = components['schemas']['AllocatedUnits'];
export type PaymentTotals = components['schemas']['PaymentTotals'];
export type CashOnDelivery = components['schemas']['CashOnDelivery'];
export type Invoice = components['schemas']['Invoice'];
export type Handling = components['schemas']['Handling'];
export type FulfillmentSummary = components['schemas']['FulfillmentSummary'];
export type EventLineUnits = components['schemas']['EventLineUnits'];
export type ReshipSummary = components['schemas']['ReshipSummary'];
export type ReturnSummary = components['schemas']['ReturnSummary'];
export type RequestSummary = components['schemas']['RequestSummary'];
export type Charge = components['schemas']['Charge'];
export type Person = components['schemas']['Person'];
export type Address = components['schemas']['Address'];
export type OrderView = components['schemas']['OrderView'];
export type PlacementView = components['schemas']['PlacementView'];
export type Rules = components['schemas']['Rules'];
export type OperationView = components['schemas']['OperationView'];
export type RefundShares = components['schemas']['RefundShares'];
export type RefundedLine = components['schemas']['RefundedLine'];
export type StockStep = components['schemas']['StockStep'];
export type Wait = components['schemas']['Wait'];
export type PlacementStatus = components['schemas']['PlacementStatus'];
export type Waiting = components['schemas']['Waiting'];
export type PaymentsView = components['schemas']['PaymentsView'];
export type EntryView = components['schemas']['EntryView'];
export type PaymentCommand = components['schemas']['PaymentCommand'];
export type PaymentOperation = components['schemas']['PaymentOperation'];
export type CommandsView = components['schemas']['CommandsView'];
export type Translations = components['schemas']['Translations'];
export type SimpleField = components['schemas']['SimpleField'];
export type HandlingView = components['schemas']['HandlingView'];
export type FulfillmentView = components['schemas']['FulfillmentView'];
export type Goods = components['schemas']['Goods'];
export type EventCoordinates = components['schemas']['EventCoordinates'];
export type LocationUnits = components['schemas']['LocationUnits'];
export type Hold = components['schemas']['Hold'];
export type RefundView = components['schemas']['RefundView'];
export type CodView = components['schemas']['CodView'];
export type CodByCarrier = components['schemas']['CodByCarrier'];
export type StatementView = components['schemas']['StatementView'];
export type LineView = components['schemas']['LineView'];
export type WarehouseCommand = components['schemas']['WarehouseCommand'];
export type FulfillmentOrder = components['schemas']['FulfillmentOrder'];
export type ParcelLabel = components['schemas']['ParcelLabel'];
export type WarehouseQueueView = components['schemas']['WarehouseQueueView'];
export type ReturnView = components['schemas']['ReturnView'];
export type RelocationView = components['schemas']['RelocationView'];
export type EvidenceSnapshot = components['schemas']['EvidenceSnapshot'];
export type BranchLookup = components['schemas']['BranchLookup'];
export type Snapshot = components['schemas']['Snapshot'];
export type Acknowledged = components['schemas']['Acknowledged'];
export type RelocatedUnits = components['schemas']['RelocatedUnits'];
export type LedgerEntry = components['schemas']['LedgerEntry'];
export type Destination = components['schemas']['Destination'];
export type DrainView = components['schemas']['DrainView'];
export type Erased = components['schemas']['Erased'];
export type AuditEntryView = components['schemas']['AuditEntryView'];
export type Changes = components['schemas']['Changes'];
export type ExportedOrder = components['schemas']['ExportedOrder'];
export type ExportedReference = components['schemas']['ExportedReference'];
export type OrderLabels = components['schemas']['OrderLabels'];
export type OutsideReference = components['schemas']['OutsideReference'];
export type OrderHistory = components['schemas']['OrderHistory'];
export type Order = components['schemas']['Order'];
export type OrderTimes = components['schemas']['OrderTimes'];
export type JournalEntry = components['schemas']['JournalEntry'];
export type ReferenceView = components['schemas']['ReferenceView'];
export type System = components['schemas']['System'];
export type BackfillView = components['schemas']['BackfillView'];
export type Estimate = components['schemas']['Estimate'];
export type Refreshed = components['schemas']['Refreshed'];
export type SyncView = components['schemas']['SyncView'];
export type Item = components['schemas']['Item'];
export type PolicyView = components['schemas']['PolicyView'];
export type Rule = components['schemas']['Rule'];
export type StockView = components['schemas']['StockView'];
export type HoldView = components['schemas']['HoldView'];
export type Reservation = components['schemas']['Reservation'];
export type ReservationLine = components['schemas']['ReservationLine'];
export type OrderStockView = components['schemas']['OrderStockView'];
export type Part = components['schemas']['Part'];
export type Reship = components['schemas']['Reship'];
export type Restock = components['schemas']['Restock'];
export type RecordedMovement = components['schemas']['RecordedMovement'];
export type Movement = components['schemas']['Movement'];
export type CountView = components['schemas']['CountView'];
export type Difference = components['schemas']['Difference'];
export type CountSummary = components['schemas']['CountSummary'];
export type Settled = components['schemas']['Settled'];
export type PushView = components['schemas']['PushView'];
export type Reconciliation = components['schemas']['Reconciliation'];
export type Break = components['schemas']['Break'];
export type ShipmentView = components['schemas']['ShipmentView'];
export type Conflict = components['schemas']['Conflict'];
export type ObservationSummary = components['schemas']['ObservationSummary'];
export type ShipmentsSyncView = components['schemas']['ShipmentsSyncView'];
export type ShipmentLine = components['schemas']['ShipmentLine'];
export type PickupBound = components['schemas']['PickupBound'];
export type CorrectedShipment = components['schemas']['CorrectedShipment'];
export type CorrectionOutcome = components['schemas']['CorrectionOutcome'];
export type EvidenceView = components['schemas']['EvidenceView'];
export type ShipmentsReview = components['schemas']['ShipmentsReview'];
export type Receipt = components['schemas']['Receipt'];
export type ObservationView = components['schemas']['ObservationView'];
export type Measures = components['schemas']['Measures'];
export type Handoff = components['schemas']['Handoff'];
export type CarrierView = components['schemas']['CarrierView'];
export type FieldPaths = components['schemas']['FieldPaths'];
export type Trial = components['schemas']['Trial'];
export type UnreadCall = components['schemas']['UnreadCall'];
export type ParcelView = components['schemas']['ParcelView'];
export type DiscrepancyWithHistory = components['schemas']['DiscrepancyWithHistory'];
export type HistoryEntry = components['schemas']['HistoryEntry'];
export type CauseView = components['schemas']['CauseView'];
export type BulkPreview = components['schemas']['BulkPreview'];
export type BulkResult = components['schemas']['BulkResult'];
export type Run = components['schemas']['Run'];
export type AlertView = components['schemas']['AlertView'];
export type OrderEvent = components['schemas']['OrderEvent'];
export type Relocation = components['schemas']['Relocation'];
export type StoreEvent = components['schemas']['StoreEvent'];
export type InventoryEvent = components['schemas']['InventoryEvent'];
export type StockLevel = components['schemas']['StockLevel'];
export type StockRefusal = components['schemas']['StockRefusal'];
export type Shortage = components['schemas']['Shortage'];
export type CatalogItem = components['schemas']['CatalogItem'];
export type MatchedLine = components['schemas']['MatchedLine'];
export type ShipmentEvent = components['schemas']['ShipmentEvent'];
export type Shipment = components['schemas']['Shipment'];
export type AccountingEvent = components['schemas']['AccountingEvent'];
export type AccountingDocument = components['schemas']['AccountingDocument'];
export type DocumentLine = components['schemas']['DocumentLine'];
export type Settlement = components['schemas']['Settlement'];
export type SettledAmount = components['schemas']['SettledAmount'];
export type MonthClosing = components['schemas']['MonthClosing'];
export type WithSecret = components['schemas']['WithSecret'];
export type WebhookView = components['schemas']['WebhookView'];
export type Delivery = components['schemas']['Delivery'];
export type Attempt = components['schemas']['Attempt'];
export type VatReport = components['schemas']['VatReport'];
export type VatReturnRow = components['schemas']['VatReturnRow'];
export type VatByRate = components['schemas']['VatByRate'];
export type NetAndVat = components['schemas']['NetAndVat'];
export type PeriodReview = components['schemas']['PeriodReview'];
export type UnresolvedView = components['schemas']['UnresolvedView'];
export type ClosingView = components['schemas']['ClosingView'];
export type BookedOrder = components['schemas']['BookedOrder'];
export type BookedRefund = components['schemas']['BookedRefund'];
export type DeadLetter = components['schemas']['DeadLetter'];
export type InspectedDeadLetter = components['schemas']['InspectedDeadLetter'];
export type ResponseProblem = components['responses']['Problem'];
export type $defs = Record<string, never>;
export interface operations {
    KeysController_me: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Caller"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    KeysController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Key"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    KeysController_issue: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["IssueKey"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IssuedKey"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    KeysController_revoke: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithActor"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Key"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    KeysController_verify: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithActor"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Key"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    UsersController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["User"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    UsersController_add: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AddUser"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    UsersController_setRole: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SetRole"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    UsersController_remove: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithActor"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    InvitationsController_invite: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithActor"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Invitation"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    InvitationsController_withdraw: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    InvitationsController_accept: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AcceptInvitation"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IssuedKey"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    SessionsController_signIn: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SignIn"];
            };
        };
        responses: {
            /** @description Done */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    SessionsController_signOut: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    SessionsController_link: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignInLink"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    explanation: {
        parameters: {
            query?: {
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id or reference, a tracking number, or what another system calls it */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Explanation"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    status: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SystemStatus"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RepublicationController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Republication"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RepublicationController_start: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Republication"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ErasureController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoreErasure"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ErasureController_erase: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoreErasure"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ErasureController_lift: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoreErasure"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RecoveryController_read: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Recovery"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RecoveryController_dismiss: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NothingLost"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Recovery"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RecoveryController_confirm: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ConfirmRestore"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Recovery"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    FilesController_countFile: {
        parameters: {
            query?: {
                /** @description Only say what would happen, and change nothing */
                preview?: boolean;
                /** @description Answers a `question` about a column, as in `quantity=Counted` */
                column?: string[];
                /** @description The sheets to read; by default, all that have the columns */
                sheet?: string[];
                /** @description For the rows that name none */
                location?: string;
                /** @description When it was counted. The same rows as of another time are another count */
                as_of?: string;
                /** @description Without `as_of`: the preview's, so that a sale since then is allowed for */
                previewed_at?: string;
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        /** @description CSV or XLSX, of up to 8 MiB */
        requestBody: {
            content: {
                "application/octet-stream": Uint8Array | Blob;
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        differences: {
                            row?: number;
                            sheet?: string;
                            line: number;
                            sku: string | null;
                            quantity: number;
                            expected: number | null;
                            /** @enum {string} */
                            outcome: "as_exported" | "changed" | "compared" | "implausible" | "new" | "not_counted" | "superseded" | "unchanged";
                            item: string;
                            location: string;
                            item_created?: boolean;
                        }[];
                        file: components["schemas"]["FileSummary"];
                        /** @enum {string} */
                        state: "applied" | "compared" | "held" | "rejected";
                        /** @description Format: date-time */
                        created_at: string;
                        reference: string | null;
                        actor: string;
                        /** @description Format: date-time */
                        as_of: string;
                        counted: number;
                        id: string | null;
                        repeated: boolean;
                        stock_moved: boolean;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    FilesController_statementFile: {
        parameters: {
            query?: {
                /** @description Only say what would happen, and change nothing */
                preview?: boolean;
                /** @description Answers a `question` about a column, as in `quantity=Counted` */
                column?: string[];
                /** @description The sheets to read; by default, all that have the columns */
                sheet?: string[];
                /** @description The carrier's number for this payout */
                reference?: string;
                /** @description What to call it */
                name?: string;
                /** @description The header of the column that has what was collected */
                amount_column?: string;
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        /** @description CSV or XLSX, of up to 8 MiB */
        requestBody: {
            content: {
                "application/octet-stream": Uint8Array | Blob;
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StatementPreview"] | {
                        file: components["schemas"]["FileSummary"];
                        /** @enum {string} */
                        state: "matched" | "matching";
                        outcomes: {
                            unknown?: {
                                lines: number;
                                amount: string;
                            };
                            short?: {
                                lines: number;
                                amount: string;
                            };
                            ambiguous?: {
                                lines: number;
                                amount: string;
                            };
                            matched?: {
                                lines: number;
                                amount: string;
                            };
                            over?: {
                                lines: number;
                                amount: string;
                            };
                            repeated?: {
                                lines: number;
                                amount: string;
                            };
                            not_delivered?: {
                                lines: number;
                                amount: string;
                            };
                            wrong_parcel?: {
                                lines: number;
                                amount: string;
                            };
                            not_cod?: {
                                lines: number;
                                amount: string;
                            };
                            wrong_amount?: {
                                lines: number;
                                amount: string;
                            };
                        };
                        is_repeat?: boolean;
                        id: string;
                        actor: string;
                        name: string | null;
                        /** @description Format: date-time */
                        imported_at: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    StoresController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["StoreView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    StoresController_add: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AddStore"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoreView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    StoresController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoreView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    StoresController_change: {
        parameters: {
            query?: {
                /** @description Only say what would happen, and change nothing */
                preview?: boolean;
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ChangeStore"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Preview"] | components["schemas"]["StoreView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    StoresController_addLocation: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AddLocation"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Location"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    StoresController_replaceTokens: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PastedTokens"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoreView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CheckController_check: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoreCheck"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CheckController_statuses: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["StoreStatus"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CheckController_subscribe: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subscribed"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    StatusMapController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        closed?: string[];
                        shipped?: string[];
                        open?: string[];
                        version: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    StatusMapController_update: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MapStatuses"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        closed?: string[];
                        shipped?: string[];
                        open?: string[];
                        version: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    OrdersController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description At or after this RFC 3339 time, or on or after this day of the store's */
                from?: string;
                /** @description At or before this RFC 3339 time, or on or before this day of the store's */
                to?: string;
                status?: ("draft" | "awaiting_payment" | "under_review" | "in_progress" | "ready_to_ship" | "shipped" | "delivered" | "returning" | "returned" | "cancelled" | "pending_inventory" | "on_hold" | "unknown")[];
                commercial?: ("pending" | "confirmed" | "on_hold" | "cancelled" | "closed" | "unknown")[];
                payment?: ("pending" | "authorized" | "partially_captured" | "captured" | "partially_refunded" | "refunded" | "failed" | "voided" | "unknown")[];
                fulfillment?: ("unallocated" | "allocated" | "picking" | "partially_fulfilled" | "fulfilled" | "unknown")[];
                shipping?: ("not_shipped" | "label_created" | "in_transit" | "delivered" | "exception" | "unknown")[];
                return?: ("none" | "requested" | "approved" | "received" | "inspected" | "completed" | "unknown")[];
                /** @description The order number that people see */
                reference?: string;
                /** @description The order's id or reference, a tracking number, or what another system calls it */
                search?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["OrderView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    PlacementController_place: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PlaceOrder"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Salla's order id, up to 19 digits, or a UUID for another channel's order. Unique within its store. */
                        id: string;
                        /** @description The order number that people see. */
                        reference: string | null;
                        /** @description True once the time, status, total and lines are known. Book an order only then. */
                        complete: boolean;
                        /** @description True if it was placed before the store was connected, or the store is not connected yet. */
                        historical: boolean;
                        /** @description When the order was placed. */
                        placed_at: string | null;
                        /**
                         * @description The headline, for lists.
                         * @enum {string}
                         */
                        status: "awaiting_payment" | "cancelled" | "delivered" | "draft" | "in_progress" | "on_hold" | "pending_inventory" | "ready_to_ship" | "returned" | "returning" | "shipped" | "under_review" | "unknown";
                        states: components["schemas"]["OrderStates"];
                        milestones: components["schemas"]["Milestones"];
                        /** @description The status as Salla last gave it, even one that Sanad does not know. */
                        salla_status: components["schemas"]["SallaStatus"] | (null);
                        /** @description Salla's customer id. */
                        customer_id: string | null;
                        /** @description Salla's slug, such as `mada`, `bank` or `cod`. */
                        payment_method: string | null;
                        /** @description The branch or other location that ships or hands over the order. */
                        branch_id: string | null;
                        /** @description The total, tax included. Salla's is the truth even where the parts do not add up. */
                        total: components["schemas"]["Money"] | (null);
                        /** @description The lines, before discounts and tax. */
                        subtotal: components["schemas"]["Money"] | (null);
                        /** @description Shipping, before tax. */
                        shipping_cost: components["schemas"]["Money"] | (null);
                        /** @description The fee for cash on delivery. */
                        cod_fee: components["schemas"]["Money"] | (null);
                        /** @description All tax on the order. */
                        tax: components["schemas"]["Money"] | (null);
                        /** @description The tax rate as a decimal, such as 15.00. */
                        tax_percent: string | null;
                        /** @description The discounts applied. */
                        discounts: components["schemas"]["Discount"][];
                        /** @description What is collected at the door: for cash on delivery, the total less any part payment. Zero if prepaid, cancelled or returned undelivered. Null while the payment method is unknown. */
                        amount_to_collect: components["schemas"]["Money"] | (null);
                        /** @description What was ordered. */
                        lines: components["schemas"]["OrderLine"][];
                        /** @description What deserves a look: `total_mismatch`, `amount_rounded`, `unknown_status`, `missing_in_salla`, `payment_conflict`, `shipment_conflict`. */
                        flags: string[];
                        /** @description Which of `placed_at`, `status`, `total` and `lines` Salla has yet to give. Empty once `complete`. */
                        lacks: string[] | null;
                        /**
                         * @description What its status means in its store, or `dormant` if it is not closed and has been idle for 30 days.
                         * @enum {string|null}
                         */
                        activity: "closed" | "dormant" | "open" | "shipped" | "unknown" | null;
                        /** @description Where each unit is, if a relocation has split the order between branches. Otherwise all are at `branch_id`. */
                        allocation: components["schemas"]["AllocatedUnits"][] | null;
                        /** @description Where it was sold. Null for Salla. */
                        channel: string | null;
                        /** @description Why another channel's order is on hold or cancelled, such as `insufficient_stock`, `payment_declined` or `timed_out`. */
                        stop_reason: string | null;
                        /** @description Null until the total is known. */
                        payments: components["schemas"]["PaymentTotals"] | (null);
                        /** @description Salla's invoices, oldest first. Null if there is none. */
                        invoices: components["schemas"]["Invoice"][] | null;
                        /** @description Holds, fulfillments, reships, returns and requests. Null until it has any. */
                        handling: components["schemas"]["Handling"] | (null);
                        /** @description Priced options of the order itself, such as gift wrap. Each is a charge of its own, with no item. Null if there is none. */
                        options: components["schemas"]["OrderLine"][] | null;
                        /** @description With the lines and options, their `gross` adds up to `total` and their `vat` to `tax`, exactly. Null while the order's lines or its VAT are unknown. */
                        charges: components["schemas"]["Charge"][] | null;
                        /** @description SAR for one unit of the order's currency. Null for an order in SAR, or if Salla has given none. */
                        exchange_rate: string | null;
                        /** @description The ISO 3166 code of the country in the shipping address. */
                        destination_country: string | null;
                        version: number;
                        updated_at: string;
                        customer: components["schemas"]["Person"];
                        receiver: components["schemas"]["Person"] | (null);
                        shipping_address: components["schemas"]["Address"] | (null);
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    PlacementController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlacementView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    PlacementController_resume: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithReason"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlacementView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    PlacementController_status: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlacementStatus"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    PlacementController_policy: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        provider: string;
                        tax_percent: string;
                        priority: string[];
                        excluded: string[];
                        max_waiting: number;
                        silence_seconds: number;
                        drain_per_second: number;
                        /** @enum {string} */
                        sequence: "authorize_then_reserve" | "both_at_once" | "from_hold" | "reserve_then_authorize";
                        /** @enum {string} */
                        capture_on: "confirmation" | "shipping";
                        hold_seconds: number;
                        max_age_seconds: number;
                        transfer_seconds: number;
                        retry_seconds: number;
                        /** @enum {string} */
                        past_cap: "hold" | "refuse";
                        version: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    PlacementController_updatePolicy: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SetPlacementPolicy"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        provider: string;
                        tax_percent: string;
                        priority: string[];
                        excluded: string[];
                        max_waiting: number;
                        silence_seconds: number;
                        drain_per_second: number;
                        /** @enum {string} */
                        sequence: "authorize_then_reserve" | "both_at_once" | "from_hold" | "reserve_then_authorize";
                        /** @enum {string} */
                        capture_on: "confirmation" | "shipping";
                        hold_seconds: number;
                        max_age_seconds: number;
                        transfer_seconds: number;
                        retry_seconds: number;
                        /** @enum {string} */
                        past_cap: "hold" | "refuse";
                        version: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    JournalController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaymentsView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    JournalController_record: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RecordPayment"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaymentsView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    JournalController_reverse: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
                entry: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithReason"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaymentsView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    JournalController_restore: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
                entry: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithReason"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaymentsView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ProvidersController_commands: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The provider's id */
                provider: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["PaymentCommand"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ProvidersController_report: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The provider's id */
                provider: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Reports"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        taken: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CommandsController_list: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CommandsView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CommandsController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HandlingView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CommandsController_changeAddress: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ChangeAddress"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HandlingView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CommandsController_withdrawReship: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
                part: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithReason"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HandlingView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CommandsController_withdrawRequest: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
                part: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithReason"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HandlingView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CommandsController_review: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
                part: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReviewRequest"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HandlingView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CommandPolicyController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        address_change: boolean;
                        /** @description An order's refunds past this sum need a second person. Null if none does. */
                        refund_approval_above: components["schemas"]["Money"] | (null);
                        version: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CommandPolicyController_update: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SetCommandPolicy"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        address_change: boolean;
                        /** @description An order's refunds past this sum need a second person. Null if none does. */
                        refund_approval_above: components["schemas"]["Money"] | (null);
                        version: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CommandsController_hold: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Versioned"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HandlingView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CommandsController_release: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Release"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HandlingView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CommandsController_fulfill: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Fulfill"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HandlingView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CommandsController_cancel: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CancelOrder"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HandlingView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CommandsController_reship: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReshipOrder"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HandlingView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RefundsController_refund: {
        parameters: {
            query?: {
                /** @description Only say what would happen, and change nothing */
                preview?: boolean;
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AskRefund"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RefundView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RefundsController_approve: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithReason"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RefundView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RefundsController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description Only those of this order */
                order_id?: string;
                state?: "awaiting_approval" | "to_record" | "pending" | "unknown" | "succeeded" | "declined" | "failed";
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["OperationView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RefundsController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RefundView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RefundsController_cancel: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithReason"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RefundView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RefundsController_reviewRefund: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReviewOperation"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RefundView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RefundsController_review: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReviewOperation"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RefundView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CodController_list: {
        parameters: {
            query?: {
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description At or after this RFC 3339 time, or on or after this day of the store's */
                from?: string;
                /** @description At or before this RFC 3339 time, or on or before this day of the store's */
                to?: string;
                limit?: number;
                /** @description `overdue` is collected, and not remitted within the policy's days. `has_remittance` is remitted in whole or in part. Cash that was collected `before_connection` is not listed as `collected` */
                state?: "due" | "collected" | "remitted" | "overdue" | "has_remittance" | "before_connection";
                /** @description As `GET cod/carriers` names it, or `none` */
                carrier?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["CodView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CodController_carriers: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["CodByCarrier"][];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CodController_policy: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        overdue_days: number;
                        version: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CodController_updatePolicy: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SetCodPolicy"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        overdue_days: number;
                        version: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    StatementsController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: {
                            id: string;
                            actor: string;
                            name: string | null;
                            /** Format: date-time */
                            imported_at: string;
                        }[];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    StatementsController_import: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ImportStatement"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StatementView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    StatementsController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StatementView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    StatementsController_lines: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                outcome?: "matched" | "short" | "over" | "repeated" | "not_delivered" | "wrong_parcel" | "unknown" | "ambiguous" | "not_cod" | "wrong_amount";
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["LineView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    StatementsController_missing: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["CodView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    WarehousesController_commands: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The warehouse's location */
                location: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["WarehouseCommand"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    WarehousesController_report: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The warehouse's location */
                location: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["FulfillmentReports"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        taken: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    FulfillmentsController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description Only those of this location */
                location?: string;
                state?: "queued" | "sent" | "accepted" | "picking" | "packed" | "partly_shipped" | "shipped" | "short" | "stopping" | "stopped";
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["FulfillmentView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    FulfillmentsController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FulfillmentView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    FulfillmentsController_override: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["OverrideFulfillment"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HandlingView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    FulfillmentsController_status: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        locations: components["schemas"]["WarehouseQueueView"][];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    FulfillmentsController_policy: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description An order that is paid at the door waits until a person or the store has confirmed it. */
                        confirm_cod: boolean;
                        /** @enum {string} */
                        short_pick: "hold" | "reallocate";
                        silence_seconds: number;
                        max_waiting: number;
                        max_age_seconds: number;
                        drain_per_second: number;
                        max_unlabelled: number;
                        label_seconds: number;
                        version: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    FulfillmentsController_updatePolicy: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SetFulfillmentPolicy"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description An order that is paid at the door waits until a person or the store has confirmed it. */
                        confirm_cod: boolean;
                        /** @enum {string} */
                        short_pick: "hold" | "reallocate";
                        silence_seconds: number;
                        max_waiting: number;
                        max_age_seconds: number;
                        drain_per_second: number;
                        max_unlabelled: number;
                        label_seconds: number;
                        version: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ReturnsController_open: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["OpenReturn"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReturnView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ReturnsController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                state?: "requested" | "approved" | "received" | "inspected" | "completed" | "rejected" | "withdrawn";
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: {
                            lines: components["schemas"]["EventLineUnits"][];
                            received: components["schemas"]["EventLineUnits"][];
                            restocked: components["schemas"]["EventLineUnits"][];
                            written_off: components["schemas"]["EventLineUnits"][];
                            /** @enum {string|null} */
                            resolution: "none" | "refund" | "replace" | null;
                            refund_id: string | null;
                            reship_id: string | null;
                            id: string;
                            order_id: string;
                            /** @enum {string} */
                            state: "approved" | "completed" | "inspected" | "received" | "rejected" | "requested" | "withdrawn";
                            undelivered: boolean;
                            shipment_id: string | null;
                            reason: string;
                            actor: string;
                            asked_at: string;
                            location: string | null;
                        }[];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ReturnsController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReturnView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ReturnsController_approve: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Noted"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReturnView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ReturnsController_reject: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithReason"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReturnView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ReturnsController_withdraw: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithReason"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReturnView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ReturnsController_receive: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReceiveReturn"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReturnView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ReturnsController_inspect: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["InspectReturn"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReturnView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ReturnsController_settle: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SettleReturn"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReturnView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RelocationsController_relocate: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Relocate"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RelocationView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RelocationsController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description Salla's order id */
                order_id?: string;
                /** @description Only the relocation with this key */
                operation_key?: string;
                drain_id?: string;
                /** @description Only relocations that this system has not acknowledged */
                missing?: string;
                state?: "prepared" | "preflight_failed" | "sending" | "rejected" | "accepted" | "unknown" | "reconciling" | "confirmed" | "accepted_unverified" | "exception" | "reviewed" | "compensated" | "closed";
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["RelocationView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RelocationsController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RelocationView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RelocationsController_ledger: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["LedgerEntry"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    AcknowledgementsController_byApi: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Acknowledge"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RelocationView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RelocationsController_cancel: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithReason"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RelocationView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RelocationsController_review: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Review"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RelocationView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RelocationsController_close: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithReason"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RelocationView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RelocationsController_retry: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithReason"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RelocationView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RelocationsController_compensate: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithReason"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RelocationView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    DestinationsController_rank: {
        parameters: {
            query?: {
                /** @description The branch that the units would leave. By default, the order's */
                source?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        source: string;
                        destinations: components["schemas"]["Destination"][];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    DrainsController_drain: {
        parameters: {
            query?: {
                /** @description Only say what would happen, and change nothing */
                preview?: boolean;
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Drain"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DrainView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RelocationPolicyController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description How many times a relocation that is clearly unmoved is retried without a person. */
                        retries: number;
                        max_snapshot_age_seconds: number;
                        /** @description By how many units a baseline may be off without an explanation. */
                        tolerated_units: number;
                        /** @description What a location must be able to do. It passes if Salla does not say. */
                        requires: ("holds_stock" | "ships" | "takes_cod")[];
                        /** @description Locations that take no orders. */
                        excluded: string[];
                        /** @description Locations to prefer, best first. */
                        priority: string[];
                        version: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RelocationPolicyController_update: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SetRelocationPolicy"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description How many times a relocation that is clearly unmoved is retried without a person. */
                        retries: number;
                        max_snapshot_age_seconds: number;
                        /** @description By how many units a baseline may be off without an explanation. */
                        tolerated_units: number;
                        /** @description What a location must be able to do. It passes if Salla does not say. */
                        requires: ("holds_stock" | "ships" | "takes_cod")[];
                        /** @description Locations that take no orders. */
                        excluded: string[];
                        /** @description Locations to prefer, best first. */
                        priority: string[];
                        version: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ErasuresController_erase: {
        parameters: {
            query?: {
                /** @description Only say what would happen, and change nothing */
                preview?: boolean;
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["EraseDetails"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Erased"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    OrdersController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Salla's order id, up to 19 digits, or a UUID for another channel's order. Unique within its store. */
                        id: string;
                        /** @description The order number that people see. */
                        reference: string | null;
                        /** @description True once the time, status, total and lines are known. Book an order only then. */
                        complete: boolean;
                        /** @description True if it was placed before the store was connected, or the store is not connected yet. */
                        historical: boolean;
                        /** @description When the order was placed. */
                        placed_at: string | null;
                        /**
                         * @description The headline, for lists.
                         * @enum {string}
                         */
                        status: "awaiting_payment" | "cancelled" | "delivered" | "draft" | "in_progress" | "on_hold" | "pending_inventory" | "ready_to_ship" | "returned" | "returning" | "shipped" | "under_review" | "unknown";
                        states: components["schemas"]["OrderStates"];
                        milestones: components["schemas"]["Milestones"];
                        /** @description The status as Salla last gave it, even one that Sanad does not know. */
                        salla_status: components["schemas"]["SallaStatus"] | (null);
                        /** @description Salla's customer id. */
                        customer_id: string | null;
                        /** @description Salla's slug, such as `mada`, `bank` or `cod`. */
                        payment_method: string | null;
                        /** @description The branch or other location that ships or hands over the order. */
                        branch_id: string | null;
                        /** @description The total, tax included. Salla's is the truth even where the parts do not add up. */
                        total: components["schemas"]["Money"] | (null);
                        /** @description The lines, before discounts and tax. */
                        subtotal: components["schemas"]["Money"] | (null);
                        /** @description Shipping, before tax. */
                        shipping_cost: components["schemas"]["Money"] | (null);
                        /** @description The fee for cash on delivery. */
                        cod_fee: components["schemas"]["Money"] | (null);
                        /** @description All tax on the order. */
                        tax: components["schemas"]["Money"] | (null);
                        /** @description The tax rate as a decimal, such as 15.00. */
                        tax_percent: string | null;
                        /** @description The discounts applied. */
                        discounts: components["schemas"]["Discount"][];
                        /** @description What is collected at the door: for cash on delivery, the total less any part payment. Zero if prepaid, cancelled or returned undelivered. Null while the payment method is unknown. */
                        amount_to_collect: components["schemas"]["Money"] | (null);
                        /** @description What was ordered. */
                        lines: components["schemas"]["OrderLine"][];
                        /** @description What deserves a look: `total_mismatch`, `amount_rounded`, `unknown_status`, `missing_in_salla`, `payment_conflict`, `shipment_conflict`. */
                        flags: string[];
                        /** @description Which of `placed_at`, `status`, `total` and `lines` Salla has yet to give. Empty once `complete`. */
                        lacks: string[] | null;
                        /**
                         * @description What its status means in its store, or `dormant` if it is not closed and has been idle for 30 days.
                         * @enum {string|null}
                         */
                        activity: "closed" | "dormant" | "open" | "shipped" | "unknown" | null;
                        /** @description Where each unit is, if a relocation has split the order between branches. Otherwise all are at `branch_id`. */
                        allocation: components["schemas"]["AllocatedUnits"][] | null;
                        /** @description Where it was sold. Null for Salla. */
                        channel: string | null;
                        /** @description Why another channel's order is on hold or cancelled, such as `insufficient_stock`, `payment_declined` or `timed_out`. */
                        stop_reason: string | null;
                        /** @description Null until the total is known. */
                        payments: components["schemas"]["PaymentTotals"] | (null);
                        /** @description Salla's invoices, oldest first. Null if there is none. */
                        invoices: components["schemas"]["Invoice"][] | null;
                        /** @description Holds, fulfillments, reships, returns and requests. Null until it has any. */
                        handling: components["schemas"]["Handling"] | (null);
                        /** @description Priced options of the order itself, such as gift wrap. Each is a charge of its own, with no item. Null if there is none. */
                        options: components["schemas"]["OrderLine"][] | null;
                        /** @description With the lines and options, their `gross` adds up to `total` and their `vat` to `tax`, exactly. Null while the order's lines or its VAT are unknown. */
                        charges: components["schemas"]["Charge"][] | null;
                        /** @description SAR for one unit of the order's currency. Null for an order in SAR, or if Salla has given none. */
                        exchange_rate: string | null;
                        /** @description The ISO 3166 code of the country in the shipping address. */
                        destination_country: string | null;
                        version: number;
                        updated_at: string;
                        customer?: components["schemas"]["Person"];
                        receiver?: components["schemas"]["Person"] | (null);
                        shipping_address?: components["schemas"]["Address"] | (null);
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    OrdersController_audit: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["AuditEntryView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ExportsController_orders: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description At or after this RFC 3339 time, or on or after this day of the store's */
                from?: string;
                /** @description At or before this RFC 3339 time, or on or before this day of the store's */
                to?: string;
                /** @description Only these orders: up to 100 ids, with commas between them */
                ids?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["ExportedOrder"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ExportsController_labels: {
        parameters: {
            query?: {
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description At or after this RFC 3339 time, or on or after this day of the store's */
                from?: string;
                /** @description At or before this RFC 3339 time, or on or before this day of the store's */
                to?: string;
                limit?: number;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["OrderLabels"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ExportsController_histories: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description Only these orders: up to 100 ids, with commas between them */
                ids?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["OrderHistory"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ReferencesController_search: {
        parameters: {
            query: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description Its id in that system. Case, spaces, dashes and leading zeros do not matter */
                id: string;
                /** @description Such as `erp` */
                system?: string;
                /** @description Such as `sales_order` */
                type?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["ReferenceView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    orderReferences: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's, shipment's or refund's id */
                subject: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["ReferenceView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    orderAddReference: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's, shipment's or refund's id */
                subject: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AddReference"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReferenceView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    orderRemoveReference: {
        parameters: {
            query: {
                /** @description Such as `erp` */
                system: string;
                /** @description Such as `sales_order` */
                type: string;
                /** @description Its id in that system */
                id: string;
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's, shipment's or refund's id */
                subject: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["ReferenceView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    shipmentReferences: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's, shipment's or refund's id */
                subject: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["ReferenceView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    shipmentAddReference: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's, shipment's or refund's id */
                subject: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AddReference"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReferenceView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    shipmentRemoveReference: {
        parameters: {
            query: {
                /** @description Such as `erp` */
                system: string;
                /** @description Such as `sales_order` */
                type: string;
                /** @description Its id in that system */
                id: string;
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's, shipment's or refund's id */
                subject: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["ReferenceView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    refundReferences: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's, shipment's or refund's id */
                subject: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["ReferenceView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    refundAddReference: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's, shipment's or refund's id */
                subject: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AddReference"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReferenceView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    refundRemoveReference: {
        parameters: {
            query: {
                /** @description Such as `erp` */
                system: string;
                /** @description Such as `sales_order` */
                type: string;
                /** @description Its id in that system */
                id: string;
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's, shipment's or refund's id */
                subject: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["ReferenceView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    SystemsController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["System"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    SystemsController_register: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description Yours to choose, such as `erp`, `warehouse` or `picking` */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Register"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["System"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    SystemsController_remove: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description Yours to choose, such as `erp`, `warehouse` or `picking` */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    BookingsController_acknowledge: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AcknowledgeOrders"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        taken: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    BackfillsController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["BackfillView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    BackfillsController_start: {
        parameters: {
            query?: {
                /** @description Only say what would happen, and change nothing */
                preview?: boolean;
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["StartBackfill"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BackfillView"] | {
                        estimate: components["schemas"]["Estimate"];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    BackfillsController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BackfillView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    BackfillsController_pause: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BackfillView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    BackfillsController_resume: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BackfillView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    BackfillsController_cancel: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BackfillView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RefreshController_refresh: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refreshed"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    SyncController_sync: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SyncView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ItemsController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own */
                item: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Item"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ItemsController_describe: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own */
                item: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DescribeItem"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        item: string;
                        /** @description Rises when its labels, its kind or its components change, whether a person or Salla changes them. */
                        version: number;
                        /** @description A person has said what kind it is, so Salla's report no longer counts. */
                        kind_by_person: boolean;
                        known_since: string;
                        /** @description When Salla's quantities last showed it. Null if they never have. */
                        listed_at: string | null;
                        /** @enum {string} */
                        kind: "bundle" | "goods" | "intangible";
                        name: string | null;
                        sku: string | null;
                        components: {
                            item: string;
                            quantity: number;
                        }[];
                        /** @description It has one quantity for the whole store, and none for each branch. */
                        pooled: boolean;
                        /** @description Only in the reply to a request that added an item. */
                        item_created?: boolean;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    PolicyController_read: {
        parameters: {
            query?: {
                /** @description The newest by default */
                version?: number;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PolicyView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    PolicyController_update: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SetPolicy"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PolicyView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    LevelsController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own */
                item?: string;
                /** @description A branch, or a place that was added to the store */
                location?: string;
                /** @description Every item that has this SKU */
                sku?: string;
                /** @description An item's id, or a part of its SKU or name */
                search?: string;
                /** @description What the ledger said then. An RFC 3339 time, or a day of the store's, which means its end */
                as_of?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["StockView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    LevelsController_differences: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own */
                item?: string;
                /** @description A branch, or a place that was added to the store */
                location?: string;
                /** @description Every item that has this SKU */
                sku?: string;
                /** @description An item's id, or a part of its SKU or name */
                search?: string;
                /** @description What the ledger said then. An RFC 3339 time, or a day of the store's, which means its end */
                as_of?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["StockView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    LevelsController_holds: {
        parameters: {
            query: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own */
                item: string;
                /** @description A branch, or a place that was added to the store */
                location: string;
                /** @description An RFC 3339 time, or a day of the store's, which means its end */
                as_of?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["HoldView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ReservationsController_reserve: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Reserve"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ReservationsController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The reservation's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ReservationsController_revise: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The reservation's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Revise"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ReservationsController_extend: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The reservation's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Extend"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ReservationsController_release: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The reservation's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithReason"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ReservationsController_advance: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The reservation's id */
                id: string;
                step: "allocate" | "pick" | "ship" | "return";
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Advance"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    OrderStockController_unmatched: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["OrderStockView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    OrderStockController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrderStockView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    OrderStockController_map: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description The order's id */
                id: string;
                /** @description The line's id */
                line: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PlaceFilter"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrderStockView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    MovementsController_list: {
        parameters: {
            query: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own */
                item: string;
                /** @description A branch, or a place that was added to the store */
                location?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Movement"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    MovementsController_move: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RecordMovement"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RecordedMovement"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    MovementsController_transfer: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RecordTransfer"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        movements: components["schemas"]["Movement"][];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CountsController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["CountSummary"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CountsController_send: {
        parameters: {
            query?: {
                /** @description Only say what would happen, and change nothing */
                preview?: boolean;
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SendCount"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CountView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CountsController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CountView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CountsController_review: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
                verdict: "approve" | "reject";
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithActor"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CountView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    SallaStockController_sweep: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        swept_at: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    SallaStockController_anchor: {
        parameters: {
            query?: {
                /** @description Only say what would happen, and change nothing */
                preview?: boolean;
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SettleDifferences"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Settled"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    PushesController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["PushView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    SallaStockController_push: {
        parameters: {
            query?: {
                /** @description Only say what would happen, and change nothing */
                preview?: boolean;
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SettleDifferences"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Settled"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ReconciliationsController_start: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reconciliation"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ReconciliationsController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reconciliation"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ReconciliationsController_breaks: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Break"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ShippingPolicyController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Most trusted first. */
                        trust: ("carrier" | "driver" | "operator" | "warehouse")[];
                        /** @description Sources that are further apart than this are in conflict. */
                        tolerance_seconds: number;
                        /** @description How far a source's clock may be from Sanad's or Salla's. */
                        skew_seconds: number;
                        /** @description How long a parcel that is ready may wait for its carrier. */
                        pickup_limit_seconds: number;
                        /**
                         * @description Salla documents neither the format nor the zone of its actual times.
                         * @enum {string}
                         */
                        salla_time_format: "YYYY-MM-DD HH:mm:ss" | "YYYY-MM-DDTHH:mm:ssZ";
                        salla_timezone: string;
                        /** @description Salla's id of the courier for part of an order or a reship. Null takes that of the order's other shipments. */
                        courier_id: string | null;
                        /** @description The store knows that its carrier collects the sum that such a parcel's label is sent. */
                        cod_per_parcel: boolean;
                        /** @description How fast the label requests that waited out a failure go. */
                        label_drain_per_minute: number;
                        version: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ShippingPolicyController_update: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SetShippingPolicy"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Most trusted first. */
                        trust: ("carrier" | "driver" | "operator" | "warehouse")[];
                        /** @description Sources that are further apart than this are in conflict. */
                        tolerance_seconds: number;
                        /** @description How far a source's clock may be from Sanad's or Salla's. */
                        skew_seconds: number;
                        /** @description How long a parcel that is ready may wait for its carrier. */
                        pickup_limit_seconds: number;
                        /**
                         * @description Salla documents neither the format nor the zone of its actual times.
                         * @enum {string}
                         */
                        salla_time_format: "YYYY-MM-DD HH:mm:ss" | "YYYY-MM-DDTHH:mm:ssZ";
                        salla_timezone: string;
                        /** @description Salla's id of the courier for part of an order or a reship. Null takes that of the order's other shipments. */
                        courier_id: string | null;
                        /** @description The store knows that its carrier collects the sum that such a parcel's label is sent. */
                        cod_per_parcel: boolean;
                        /** @description How fast the label requests that waited out a failure go. */
                        label_drain_per_minute: number;
                        version: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ShipmentsController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description Only this order's */
                order_id?: string;
                /** @description Only those that have had this waybill or tracking number */
                waybill?: string;
                status?: "pending" | "label_created" | "in_transit" | "out_for_delivery" | "delivered" | "exception" | "returning" | "cancelled";
                direction?: "outbound" | "return";
                /** @description It has an open conflict or a quarantined observation */
                needs_review?: boolean;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["ShipmentView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ShipmentsController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description Salla's shipment id, or the id of a parcel that Salla did not label */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ShipmentView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ShipmentActionsController_correct: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description Salla's shipment id, or the id of a parcel that Salla did not label */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Correct"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CorrectedShipment"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ShipmentActionsController_review: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description Salla's shipment id, or the id of a parcel that Salla did not label */
                id: string;
                observation: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReviewObservation"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ShipmentView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ShipmentActionsController_sync: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description Salla's shipment id, or the id of a parcel that Salla did not label */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithActor"];
            };
        };
        responses: {
            /** @description Done */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ShipmentView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ShipmentActionsController_refresh: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description Salla's shipment id, or the id of a parcel that Salla did not label */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ShipmentView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    EvidenceController_evidence: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description Salla's shipment id, or the id of a parcel that Salla did not label */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EvidenceView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    EvidenceController_document: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description Salla's shipment id, or the id of a parcel that Salla did not label */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    EvidenceController_payload: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description Salla's shipment id, or the id of a parcel that Salla did not label */
                id: string;
                observation: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    ObservationsController_observe: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description Salla's shipment id, or the id of a parcel that Salla did not label */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Observe"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ObservationsController_observeMany: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ObserveMany"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Receipt"][];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ObservationsController_handOver: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Manifest"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Receipt"][];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ObservationsController_waiting: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["ObservationView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    MeasuresController_measures: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Measures"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    MeasuresController_handoffs: {
        parameters: {
            query?: {
                /** @description A time, or the store's day. 30 days ago by default */
                from?: string;
                /** @description The same, included. Now by default */
                to?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Handoff"][];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CarriersController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["CarrierView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CarriersController_register: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description Yours to choose, such as `aramex` */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RegisterCarrier"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CarrierView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CarriersController_revoke: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description Yours to choose, such as `aramex` */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CarrierView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CarriersController_address: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description Yours to choose, such as `aramex` */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        path: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CarriersController_trial: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description Yours to choose, such as `aramex` */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Sample"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trial"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    CarriersController_unread: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                /** @description Yours to choose, such as `aramex` */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["UnreadCall"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ParcelsController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ParcelView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ParcelsController_review: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReviewLabel"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ParcelView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    discrepanciesOfStore: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description `open` by default */
                state?: "open" | "accepted" | "explained" | "closed" | "any";
                severity?: "serious" | "warning";
                /** @description Only those of this kind */
                kind?: string;
                /** @description Only those of this cause */
                cause?: string;
                /** @description Only those that this service found */
                owner?: string;
                /** @description Only this order's */
                order_id?: string;
                /** @description Only those assigned to this person */
                assignee?: string;
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: never;
            path: {
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Discrepancy"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    discrepancyOfStore: {
        parameters: {
            query?: {
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: never;
            path: {
                id: string;
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DiscrepancyWithHistory"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    fixOfStore: {
        parameters: {
            query?: {
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Fix"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DiscrepancyWithHistory"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    acceptOfStore: {
        parameters: {
            query?: {
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Accept"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DiscrepancyWithHistory"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    assignOfStore: {
        parameters: {
            query?: {
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Assign"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DiscrepancyWithHistory"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    commentOfStore: {
        parameters: {
            query?: {
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Comment"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DiscrepancyWithHistory"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    causesOfStore: {
        parameters: {
            query?: {
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: never;
            path: {
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["CauseView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    fixCauseOfStore: {
        parameters: {
            query?: {
                /** @description Only say what would happen, and change nothing */
                preview?: boolean;
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description As the list of causes gives it */
                cause: string;
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["FixCause"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BulkPreview"] | components["schemas"]["BulkResult"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    acceptCauseOfStore: {
        parameters: {
            query?: {
                /** @description Only say what would happen, and change nothing */
                preview?: boolean;
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description As the list of causes gives it */
                cause: string;
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AcceptCause"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BulkPreview"] | components["schemas"]["BulkResult"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    assignCauseOfStore: {
        parameters: {
            query?: {
                /** @description Only say what would happen, and change nothing */
                preview?: boolean;
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description As the list of causes gives it */
                cause: string;
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AssignCause"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BulkPreview"] | components["schemas"]["BulkResult"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    commentOnCauseOfStore: {
        parameters: {
            query?: {
                /** @description Only say what would happen, and change nothing */
                preview?: boolean;
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description As the list of causes gives it */
                cause: string;
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CommentOnCause"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BulkPreview"] | components["schemas"]["BulkResult"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    discrepanciesOfAll: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description `open` by default */
                state?: "open" | "accepted" | "explained" | "closed" | "any";
                severity?: "serious" | "warning";
                /** @description Only those of this kind */
                kind?: string;
                /** @description Only those of this cause */
                cause?: string;
                /** @description Only those that this service found */
                owner?: string;
                /** @description Only this order's */
                order_id?: string;
                /** @description Only those assigned to this person */
                assignee?: string;
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Discrepancy"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    discrepancyOfAll: {
        parameters: {
            query?: {
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DiscrepancyWithHistory"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    fixOfAll: {
        parameters: {
            query?: {
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Fix"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DiscrepancyWithHistory"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    acceptOfAll: {
        parameters: {
            query?: {
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Accept"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DiscrepancyWithHistory"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    assignOfAll: {
        parameters: {
            query?: {
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Assign"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DiscrepancyWithHistory"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    commentOfAll: {
        parameters: {
            query?: {
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Comment"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DiscrepancyWithHistory"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    causesOfAll: {
        parameters: {
            query?: {
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["CauseView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    fixCauseOfAll: {
        parameters: {
            query?: {
                /** @description Only say what would happen, and change nothing */
                preview?: boolean;
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description As the list of causes gives it */
                cause: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["FixCause"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BulkPreview"] | components["schemas"]["BulkResult"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    acceptCauseOfAll: {
        parameters: {
            query?: {
                /** @description Only say what would happen, and change nothing */
                preview?: boolean;
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description As the list of causes gives it */
                cause: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AcceptCause"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BulkPreview"] | components["schemas"]["BulkResult"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    assignCauseOfAll: {
        parameters: {
            query?: {
                /** @description Only say what would happen, and change nothing */
                preview?: boolean;
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description As the list of causes gives it */
                cause: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AssignCause"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BulkPreview"] | components["schemas"]["BulkResult"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    commentOnCauseOfAll: {
        parameters: {
            query?: {
                /** @description Only say what would happen, and change nothing */
                preview?: boolean;
                /** @description By default Arabic if `Accept-Language` starts with it, and else English */
                lang?: "en" | "ar";
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description As the list of causes gives it */
                cause: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CommentOnCause"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BulkPreview"] | components["schemas"]["BulkResult"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RunsController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Run"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RunsController_start: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["StartRun"];
            };
        };
        responses: {
            /** @description Done */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    RunsController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    DeadlinesController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        stock: number;
                        cancel: number;
                        picking: number;
                        address_change: number;
                        hold: number;
                        payment_operation: number;
                        refund_approval: number;
                        return_approval: number;
                        return_arrival: number;
                        return_inspection: number;
                        return_settlement: number;
                        timer: number;
                        acknowledgement: number;
                        dispatch_report: number;
                        reservation_release: number;
                        version: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    DeadlinesController_update: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SetDeadlines"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        stock: number;
                        cancel: number;
                        picking: number;
                        address_change: number;
                        hold: number;
                        payment_operation: number;
                        refund_approval: number;
                        return_approval: number;
                        return_arrival: number;
                        return_inspection: number;
                        return_settlement: number;
                        timer: number;
                        acknowledgement: number;
                        dispatch_report: number;
                        reservation_release: number;
                        version: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    AlertsController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["AlertView"][];
                        next_cursor: string | null;
                        channels: string[];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    AlertsController_secret: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        secret: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    AlertsController_test: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        tried: {
                            channel: string;
                            error: string | null;
                        }[];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    FeedController_read: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: {
                            specversion: string;
                            /** @description The record's `event_id`. */
                            id: string;
                            source: string;
                            type: string;
                            /** @description The record's key. */
                            subject: string;
                            time: string;
                            storeid: string;
                            correlationid: string;
                            causationid: string;
                            traceparent?: string;
                            datacontenttype: string;
                            /** @description The topic's record, with times in RFC 3339. */
                            data: components["schemas"]["AccountingEvent"] | components["schemas"]["InventoryEvent"] | components["schemas"]["OrderEvent"] | components["schemas"]["ShipmentEvent"] | components["schemas"]["StoreEvent"];
                        }[];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    WebhooksController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["WebhookView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    WebhooksController_add: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AddWebhook"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WithSecret"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    WebhooksController_remove: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    WebhooksController_change: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ChangeWebhook"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    WebhooksController_rotate: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WithSecret"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    DeliveriesController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                state?: "pending" | "delivered" | "skipped" | "expired";
                /** @description An order id, or the key of another event */
                key?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Delivery"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    DeliveriesController_skip: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
                position: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithReason"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Delivery"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    DeliveriesController_replay: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReplayWebhook"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    EntriesController_documents: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description The first of the store's days, such as 2026-03-01, or an RFC 3339 time */
                from?: string;
                /** @description The last of the store's days, or an RFC 3339 time */
                to?: string;
                /** @description Only those of this order */
                order_id?: string;
                type?: "invoice" | "credit_note";
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["AccountingDocument"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    EntriesController_settlements: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description The first of the store's days, such as 2026-03-01, or an RFC 3339 time */
                from?: string;
                /** @description The last of the store's days, or an RFC 3339 time */
                to?: string;
                /** @description Only those of this order */
                order_id?: string;
                type?: "payment" | "refund" | "payout";
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Settlement"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    VatController_read: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description The first of the store's days, such as 2026-03-01, or an RFC 3339 time */
                from?: string;
                /** @description The last of the store's days, or an RFC 3339 time */
                to?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VatReport"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    AccountsController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        shipping: string;
                        bank: string;
                        payment_providers: string;
                        carriers: string;
                        receivable: string;
                        vat_payable: string;
                        sales: string;
                        sales_returns: string;
                        cod_fees: string;
                        rounding: string;
                        version: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    AccountsController_update: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SetAccountCodes"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        shipping: string;
                        bank: string;
                        payment_providers: string;
                        carriers: string;
                        receivable: string;
                        vat_payable: string;
                        sales: string;
                        sales_returns: string;
                        cod_fees: string;
                        rounding: string;
                        version: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ReviewController_review: {
        parameters: {
            query?: {
                /** @description The first of the store's days, such as 2026-03-01, or an RFC 3339 time */
                from?: string;
                /** @description The last of the store's days, or an RFC 3339 time */
                to?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PeriodReview"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ReviewController_unresolved: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description The first of the store's days, such as 2026-03-01, or an RFC 3339 time */
                from?: string;
                /** @description The last of the store's days, or an RFC 3339 time */
                to?: string;
                kind?: "order_unread" | "vat_unknown" | "refund_amount_unknown" | "payment_set_aside" | "exchange_rate_unknown" | "destination_unknown" | "amounts_unexplained" | "customer_owed" | "salla_invoice_missing" | "salla_credit_note_missing" | "salla_document_doubled" | "salla_document_differs";
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["UnresolvedView"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ClosingsController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["MonthClosing"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ClosingsController_close: {
        parameters: {
            query?: {
                /** @description Only say what would happen, and change nothing */
                preview?: boolean;
            };
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CloseMonth"];
            };
        };
        responses: {
            /** @description Done */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ClosingView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ExportController_download: {
        parameters: {
            query: {
                /** @description The first of the store's days, such as 2026-03-01, or an RFC 3339 time */
                from: string;
                /** @description The last of the store's days, or an RFC 3339 time */
                to: string;
                /** @description Only this sheet, as CSV. By default a workbook of them all */
                sheet?: "orders" | "refunds" | "vat" | "cod" | "lines" | "journal";
                /** @description Whether the journal adds up each day, as it does by default, or has an entry for each document and payment */
                journal?: "day" | "document";
                /** @description The `position` that `GET books/review` gave. The export then waits for nothing */
                through?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    ExportController_orders: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description The first of the store's days, such as 2026-03-01, or an RFC 3339 time */
                from?: string;
                /** @description The last of the store's days, or an RFC 3339 time */
                to?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["BookedOrder"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    ExportController_refunds: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
                /** @description The first of the store's days, such as 2026-03-01, or an RFC 3339 time */
                from?: string;
                /** @description The last of the store's days, or an RFC 3339 time */
                to?: string;
            };
            header?: never;
            path: {
                /** @description The store's Salla merchant id */
                store: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["BookedRefund"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    DeadLettersController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The service that parked it, such as `ingress` or `orders` */
                service: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["DeadLetter"][];
                        next_cursor: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    DeadLettersController_inspect: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The service that parked it, such as `ingress` or `orders` */
                service: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["InspectedDeadLetter"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    DeadLettersController_replay: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The service that parked it, such as `ingress` or `orders` */
                service: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @enum {string} */
                        outcome: "not_found";
                    } | {
                        /** @enum {string} */
                        outcome: "parked";
                        cause: string;
                    } | {
                        /** @enum {string} */
                        outcome: "replayed";
                        followed_by: number;
                    } | {
                        /** @enum {string} */
                        outcome: "waiting";
                        behind: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    DeadLettersController_discard: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat with the same key and content returns the first reply, and changes nothing */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The service that parked it, such as `ingress` or `orders` */
                service: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithReason"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @enum {string} */
                        outcome: "discarded";
                        followed_by: number;
                    } | {
                        /** @enum {string} */
                        outcome: "not_found";
                    } | {
                        /** @enum {string} */
                        outcome: "waiting";
                        behind: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
}
