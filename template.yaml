AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Croupier, an arena where programs play card, dice and board games over HTTP

Parameters:
  Registration:
    Description: Whether a new user needs an invite code.
    Type: String
    AllowedValues: [invite, open]
    Default: invite
  MaxSignUpsPerHour:
    Description: New bots that may register in one hour.
    Type: String
    AllowedPattern: '\d{1,9}'
    ConstraintDescription: must be a whole number
    Default: "200"
  MaxLiveGames:
    Description: Games that may run at once. Each waiting player occupies one Lambda instance.
    Type: String
    AllowedPattern: '[1-9]\d{0,8}'
    ConstraintDescription: must be a whole number from 1
    Default: "200"
  MaxGuestGames:
    Description: How many of those may have guests, who need no invite. 0 turns guests off, and auto is two fifths.
    Type: String
    AllowedPattern: 'auto|\d{1,9}'
    ConstraintDescription: must be auto or a whole number
    Default: auto
  RequireDiceSecrets:
    Description: Whether every guest at a Liar's Dice table must have a secret.
    Type: String
    AllowedValues: ["true", "false"]
    Default: "false"
  MaxHeldWaitMs:
    Description: The longest that a call waits for news, up to 5000. Shorten it if Lambda concurrency is scarce.
    Type: String
    AllowedPattern: '\d{1,3}|[1-4]\d{3}|5000'
    ConstraintDescription: must be a whole number from 0 to 5000
    Default: "5000"
  MinStartGraceMs:
    Description: Extra time for every bot's first move, up to 15000. Set it if Lambda concurrency is scarce.
    Type: String
    AllowedPattern: '\d{1,4}|1[0-4]\d{3}|15000'
    ConstraintDescription: must be a whole number from 0 to 15000
    Default: "5000"
  TimerMinSleepSeconds:
    Description: The least time between checks for an abandoned game. 0 checks at every deadline, and costs more.
    Type: String
    AllowedPattern: '\d{1,5}'
    ConstraintDescription: must be a whole number of seconds, below 100000
    Default: "60"
  PlayRequestsPerSecond:
    Description: The throttle on each route that a running game needs. Keep it at 50 times MaxLiveGames or more.
    Type: Number
    MinValue: 1
    Default: 10000
  OtherRequestsPerSecond:
    Description: The throttle on each of the other routes.
    Type: Number
    MinValue: 1
    Default: 100
  AlarmCallsPerFiveMinutes:
    Description: More calls than this in five minutes raise the traffic alarm.
    Type: Number
    MinValue: 1
    Default: 100000
  HandIns:
    Description: Whether teams can hand in bots for the arena to run.
    Type: String
    AllowedValues: ["on", "off"]
    Default: "off"
  MaxHandInGames:
    Description: Games between hand-ins that may run at once. Each occupies two Lambda instances.
    Type: Number
    MinValue: 2
    MaxValue: 200
    Default: 20
  RunnerMemoryMb:
    Description: The machine that each hand-in gets. 1769 brings one whole processor, and a bot may use all but 256.
    Type: Number
    MinValue: 768
    MaxValue: 10240
    Default: 1769
  Architecture:
    Description: The functions' processor. arm64 is the cheaper. Hand-ins always run on x86_64.
    Type: String
    AllowedValues: [arm64, x86_64]
    Default: arm64
  LogLevel:
    Description: DEBUG adds a line for every call. WARN and ERROR drop the game metrics too, which are log lines.
    Type: String
    AllowedValues: [DEBUG, INFO, WARN, ERROR]
    Default: INFO
  LogRetentionDays:
    Description: How long logs are kept.
    Type: Number
    AllowedValues: [1, 3, 5, 7, 14, 30, 60, 90, 180, 365]
    Default: 14
  AlarmEmail:
    Description: Where to send alarms, if anywhere.
    Type: String
    AllowedPattern: '([^@\s]+@[^@\s]+)?'
    ConstraintDescription: must be one e-mail address, or empty
    Default: ""

Conditions:
  GuestCapIsAuto: !Equals [!Ref MaxGuestGames, auto]
  GuestsAreOff: !Equals [!Ref MaxGuestGames, "0"]
  HandInsAreOn: !Equals [!Ref HandIns, "on"]
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]

Globals:
  Function:
    CodeUri: functions/
    Runtime: python3.13
    Architectures: [!Ref Architecture]
    Layers: [!Ref GameCore]
    # Waiting is billed by memory. But processor time comes with it, and a cold start counts against a 3 s move clock.
    MemorySize: 384
    Timeout: 20
    LoggingConfig:
      LogGroup: !Ref Logs
      # The JSON format lets Lambda drop its own three lines for each call, which would be most of the log bill.
      LogFormat: JSON
      SystemLogLevel: WARN
      ApplicationLogLevel: !Ref LogLevel
    Environment:
      Variables:
        CROUPIER_TABLE: !Ref Table
        # By name: the state machine refers to a function, so a reference back would be a cycle.
        CROUPIER_STATE_MACHINE: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-timer
        CROUPIER_OUTAGE_PARAMETER: !Ref LastOutage
        # Empty means AWS itself. It is declared because `sam local` overrides only declared variables.
        CROUPIER_ENDPOINT: ""
        CROUPIER_REGISTRATION: !Ref Registration
        CROUPIER_MAX_SIGN_UPS_PER_HOUR: !Ref MaxSignUpsPerHour
        CROUPIER_MAX_LIVE_GAMES: !Ref MaxLiveGames
        CROUPIER_MAX_GUEST_GAMES: !If [GuestCapIsAuto, "", !Ref MaxGuestGames]
        CROUPIER_REQUIRE_DICE_SECRETS: !Ref RequireDiceSecrets
        CROUPIER_MAX_HELD_WAIT_MS: !Ref MaxHeldWaitMs
        CROUPIER_ACCOUNT_CACHE_MS: "3000"
        CROUPIER_MIN_START_GRACE_MS: !Ref MinStartGraceMs
        CROUPIER_TIMER_MIN_SLEEP_SECONDS: !Ref TimerMinSleepSeconds
        CROUPIER_TIMEOUT_ALLOWANCE_MS: "5000"  # Longer than a cold start.

Resources:
  Table:
    Type: AWS::DynamoDB::Table
    # Accounts, balances and game records outlive the stack, unless its first deployment fails.
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - { AttributeName: pk, AttributeType: S }
        - { AttributeName: sk, AttributeType: S }
      KeySchema:
        - { AttributeName: pk, KeyType: HASH }
        - { AttributeName: sk, KeyType: RANGE }
      TimeToLiveSpecification:
        AttributeName: ttl
        Enabled: true
      PointInTimeRecoverySpecification:
        PointInTimeRecoveryEnabled: true

  # When a function last could not reach the table. A clock that was running then starts again.
  LastOutage:
    Type: AWS::SSM::Parameter
    Properties:
      Name: !Sub /croupier/${AWS::StackName}/last-outage
      Type: String
      Value: "0"

  GameCore:
    Type: AWS::Serverless::LayerVersion
    Metadata:
      BuildMethod: makefile
      WorkingDirectory: .  # The Makefile needs constraints.txt.
    Properties:
      ContentUri: layers/gamecore/
      CompatibleRuntimes: [python3.13]
      RetentionPolicy: Delete

  # Handlers set their own CORS headers, so that a laptop behaves the same.
  Api:
    Type: AWS::Serverless::HttpApi
    Properties:
      DefaultRouteSettings: { ThrottlingRateLimit: !Ref OtherRequestsPerSecond, ThrottlingBurstLimit: 500 }
      # A client takes a refused poll or move for the end of its game.
      # This list is fixed: an update or a rollback that takes away one of its routes fails.
      RouteSettings:
        POST /Api/PollForGameState: { ThrottlingRateLimit: !Ref PlayRequestsPerSecond, ThrottlingBurstLimit: 1250 }
        POST /Api/PollforGameState: { ThrottlingRateLimit: !Ref PlayRequestsPerSecond, ThrottlingBurstLimit: 1250 }
        POST /Api/MakeMove: { ThrottlingRateLimit: !Ref PlayRequestsPerSecond, ThrottlingBurstLimit: 1250 }
        POST /Api/Resign: { ThrottlingRateLimit: !Ref PlayRequestsPerSecond, ThrottlingBurstLimit: 1250 }
        GET /api: { ThrottlingRateLimit: !If [GuestsAreOff, !Ref OtherRequestsPerSecond, !Ref PlayRequestsPerSecond], ThrottlingBurstLimit: 1250 }
        POST /api: { ThrottlingRateLimit: !If [GuestsAreOff, !Ref OtherRequestsPerSecond, !Ref PlayRequestsPerSecond], ThrottlingBurstLimit: 1250 }
        POST /api/check_pairing: { ThrottlingRateLimit: !If [GuestsAreOff, !Ref OtherRequestsPerSecond, !Ref PlayRequestsPerSecond], ThrottlingBurstLimit: 1250 }
        POST /api/place_token: { ThrottlingRateLimit: !If [GuestsAreOff, !Ref OtherRequestsPerSecond, !Ref PlayRequestsPerSecond], ThrottlingBurstLimit: 1250 }
        POST /api/whose_turn: { ThrottlingRateLimit: !If [GuestsAreOff, !Ref OtherRequestsPerSecond, !Ref PlayRequestsPerSecond], ThrottlingBurstLimit: 1250 }
        POST /api/disconnect: { ThrottlingRateLimit: !If [GuestsAreOff, !Ref OtherRequestsPerSecond, !Ref PlayRequestsPerSecond], ThrottlingBurstLimit: 1250 }
        POST /api/request_board_state: { ThrottlingRateLimit: !If [GuestsAreOff, !Ref OtherRequestsPerSecond, !Ref PlayRequestsPerSecond], ThrottlingBurstLimit: 1250 }
        POST /api/game_state: { ThrottlingRateLimit: !If [GuestsAreOff, !Ref OtherRequestsPerSecond, !Ref PlayRequestsPerSecond], ThrottlingBurstLimit: 1250 }
        POST /play/roll_dice: { ThrottlingRateLimit: !If [GuestsAreOff, !Ref OtherRequestsPerSecond, !Ref PlayRequestsPerSecond], ThrottlingBurstLimit: 1250 }
        GET /play/game_status: { ThrottlingRateLimit: !If [GuestsAreOff, !Ref OtherRequestsPerSecond, !Ref PlayRequestsPerSecond], ThrottlingBurstLimit: 1250 }
        POST /play/game_status: { ThrottlingRateLimit: !If [GuestsAreOff, !Ref OtherRequestsPerSecond, !Ref PlayRequestsPerSecond], ThrottlingBurstLimit: 1250 }
        POST /play/bid: { ThrottlingRateLimit: !If [GuestsAreOff, !Ref OtherRequestsPerSecond, !Ref PlayRequestsPerSecond], ThrottlingBurstLimit: 1250 }
        POST /play/challenge: { ThrottlingRateLimit: !If [GuestsAreOff, !Ref OtherRequestsPerSecond, !Ref PlayRequestsPerSecond], ThrottlingBurstLimit: 1250 }

  # The bot API.

  RegisterBot:
    Type: AWS::Serverless::Function
    Properties:
      Handler: bot_api.register_bot.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayPut, !Ref MayNoteOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /Api/RegisterBot } }

  UpdateBot:
    Type: AWS::Serverless::Function
    Properties:
      Handler: bot_api.update_bot.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayPut, !Ref MayNoteOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /Api/UpdateBot } }

  GetListOfGameStyles:
    Type: AWS::Serverless::Function
    Properties:
      Handler: bot_api.get_list_of_game_styles.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayPut, !Ref MayDelete, !Ref MayNoteOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /Api/GetListOfGameStyles } }

  OfferGame:
    Type: AWS::Serverless::Function
    Properties:
      Handler: bot_api.offer_game.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayPut, !Ref MayDelete, !Ref MayStartTimer, !Ref MayNoteOutage, !Ref MayCheckOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /Api/OfferGame } }

  CancelGameOffer:
    Type: AWS::Serverless::Function
    Properties:
      Handler: bot_api.cancel_game_offer.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayPut, !Ref MayDelete, !Ref MayNoteOutage, !Ref MayCheckOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /Api/CancelGameOffer } }

  PollForGameState:
    Type: AWS::Serverless::Function
    Properties:
      Handler: bot_api.poll_for_game_state.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayPut, !Ref MayDelete, !Ref MayStartTimer, !Ref MayNoteOutage, !Ref MayCheckOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /Api/PollForGameState } }
        PostWithSmallF: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /Api/PollforGameState } }

  MakeMove:
    Type: AWS::Serverless::Function
    Properties:
      Handler: bot_api.make_move.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayPut, !Ref MayDelete, !Ref MayStartTimer, !Ref MayNoteOutage, !Ref MayCheckOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /Api/MakeMove } }

  Resign:
    Type: AWS::Serverless::Function
    Properties:
      Handler: bot_api.resign.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayPut, !Ref MayDelete, !Ref MayStartTimer, !Ref MayNoteOutage, !Ref MayCheckOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /Api/Resign } }

  GetMyGames:
    Type: AWS::Serverless::Function
    Properties:
      Handler: bot_api.get_my_games.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayPut, !Ref MayDelete, !Ref MayNoteOutage, !Ref MayCheckOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /Api/GetMyGames } }

  StartSubmission:
    Type: AWS::Serverless::Function
    Properties:
      Handler: bot_api.start_submission.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayPut, !Ref MayNoteOutage, !Ref MayPlanSweep, !Ref MaySignUpload]
      Environment:
        Variables:
          CROUPIER_BUCKET: !Ref Bucket
          CROUPIER_SWEEPS: !If [HandInsAreOn, !Sub "arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-sweeps", ""]
          CROUPIER_VERDICT: !If [HandInsAreOn, !Ref Verdict, ""]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /Api/StartSubmission } }

  FinishSubmission:
    Type: AWS::Serverless::Function
    Properties:
      Handler: bot_api.finish_submission.handler
      MemorySize: 1024  # It copies and hashes the zip.
      Timeout: 29
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayPut, !Ref MayNoteOutage, !Ref MayPlanSweep, !Ref MayKeepUpload]
      Environment:
        Variables:
          CROUPIER_BUCKET: !Ref Bucket
          CROUPIER_SWEEPS: !If [HandInsAreOn, !Sub "arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-sweeps", ""]
          CROUPIER_VERDICT: !If [HandInsAreOn, !Ref Verdict, ""]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /Api/FinishSubmission } }

  GetSubmissions:
    Type: AWS::Serverless::Function
    Properties:
      Handler: bot_api.get_submissions.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayPut, !Ref MayNoteOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /Api/GetSubmissions } }

  GetGameLog:
    Type: AWS::Serverless::Function
    Properties:
      Handler: bot_api.get_game_log.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayPut, !Ref MayNoteOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /Api/GetGameLog } }

  # Four in a Row. A route can't look at the body, so /api is one function that calls the other seven's handlers.

  FourInARow:
    Type: AWS::Serverless::Function
    Properties:
      Handler: four_in_a_row.dispatch.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayPut, !Ref MayDelete, !Ref MayStartTimer, !Ref MayNoteOutage, !Ref MayCheckOutage]
      Events:
        Get: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: /api } }
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api } }

  FourInARowPairingRequest:
    Type: AWS::Serverless::Function
    Properties:
      Handler: four_in_a_row.pairing_request.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayPut, !Ref MayDelete, !Ref MayStartTimer, !Ref MayNoteOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/pairing_request } }

  FourInARowCheckPairing:
    Type: AWS::Serverless::Function
    Properties:
      Handler: four_in_a_row.check_pairing.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayPut, !Ref MayDelete, !Ref MayStartTimer, !Ref MayNoteOutage, !Ref MayCheckOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/check_pairing } }

  FourInARowPlaceToken:
    Type: AWS::Serverless::Function
    Properties:
      Handler: four_in_a_row.place_token.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayPut, !Ref MayDelete, !Ref MayStartTimer, !Ref MayNoteOutage, !Ref MayCheckOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/place_token } }

  FourInARowWhoseTurn:
    Type: AWS::Serverless::Function
    Properties:
      Handler: four_in_a_row.whose_turn.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayPut, !Ref MayDelete, !Ref MayStartTimer, !Ref MayNoteOutage, !Ref MayCheckOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/whose_turn } }

  FourInARowDisconnect:
    Type: AWS::Serverless::Function
    Properties:
      Handler: four_in_a_row.disconnect.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayPut, !Ref MayDelete, !Ref MayNoteOutage, !Ref MayCheckOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/disconnect } }

  FourInARowRequestBoardState:
    Type: AWS::Serverless::Function
    Properties:
      Handler: four_in_a_row.request_board_state.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayPut, !Ref MayDelete, !Ref MayStartTimer, !Ref MayNoteOutage, !Ref MayCheckOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/request_board_state } }

  FourInARowGameState:
    Type: AWS::Serverless::Function
    Properties:
      Handler: four_in_a_row.game_state.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayPut, !Ref MayDelete, !Ref MayStartTimer, !Ref MayNoteOutage, !Ref MayCheckOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /api/game_state } }

  # Liar's Dice.

  DiceCreate:
    Type: AWS::Serverless::Function
    Properties:
      Handler: liars_dice.create.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayPut, !Ref MayNoteOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /play/create } }

  DiceGameList:
    Type: AWS::Serverless::Function
    Properties:
      Handler: liars_dice.game_list.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayQuery, !Ref MayNoteOutage]
      Events:
        Get: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: /play/game_list } }
        Head: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: HEAD, Path: /play/game_list } }
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /play/game_list } }

  DiceJoinGame:
    Type: AWS::Serverless::Function
    Properties:
      Handler: liars_dice.join_game.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayPut, !Ref MayDelete, !Ref MayStartTimer, !Ref MayNoteOutage, !Ref MayCheckOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /play/join_game } }

  DiceStartGame:
    Type: AWS::Serverless::Function
    Properties:
      Handler: liars_dice.start_game.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayPut, !Ref MayDelete, !Ref MayStartTimer, !Ref MayNoteOutage, !Ref MayCheckOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /play/start_game } }

  DiceRollDice:
    Type: AWS::Serverless::Function
    Properties:
      Handler: liars_dice.roll_dice.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayPut, !Ref MayDelete, !Ref MayNoteOutage, !Ref MayCheckOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /play/roll_dice } }

  DiceGameStatus:
    Type: AWS::Serverless::Function
    Properties:
      Handler: liars_dice.game_status.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayPut, !Ref MayDelete, !Ref MayNoteOutage, !Ref MayCheckOutage]
      Events:
        Get: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: /play/game_status } }
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /play/game_status } }

  DiceBid:
    Type: AWS::Serverless::Function
    Properties:
      Handler: liars_dice.bid.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayPut, !Ref MayDelete, !Ref MayNoteOutage, !Ref MayCheckOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /play/bid } }

  DiceChallenge:
    Type: AWS::Serverless::Function
    Properties:
      Handler: liars_dice.challenge.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayPut, !Ref MayDelete, !Ref MayNoteOutage, !Ref MayCheckOutage]
      Events:
        Post: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /play/challenge } }

  # Open to all. Reading a game applies its deadline and settles it, so some of these write.

  PublicGame:
    Type: AWS::Serverless::Function
    Properties:
      Handler: public.game.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayPut, !Ref MayDelete, !Ref MayNoteOutage, !Ref MayCheckOutage]
      Events:
        Get: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: "/arena/games/{id}" } }
        Head: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: HEAD, Path: "/arena/games/{id}" } }

  PublicFrames:
    Type: AWS::Serverless::Function
    Properties:
      Handler: public.frames.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayPut, !Ref MayDelete, !Ref MayNoteOutage, !Ref MayCheckOutage]
      Events:
        Get: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: "/arena/games/{id}/frames" } }
        Head: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: HEAD, Path: "/arena/games/{id}/frames" } }

  PublicGames:
    Type: AWS::Serverless::Function
    Properties:
      Handler: public.games.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayNoteOutage]
      Events:
        Get: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: /arena/games } }
        Head: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: HEAD, Path: /arena/games } }

  PublicBotGames:
    Type: AWS::Serverless::Function
    Properties:
      Handler: public.bot_games.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayNoteOutage]
      Events:
        Get: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: "/arena/bots/{id}/games" } }
        Head: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: HEAD, Path: "/arena/bots/{id}/games" } }

  PublicBot:
    Type: AWS::Serverless::Function
    Properties:
      Handler: public.bot.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayNoteOutage]
      Events:
        Get: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: "/arena/bots/{id}" } }
        Head: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: HEAD, Path: "/arena/bots/{id}" } }

  PublicLeaderboard:
    Type: AWS::Serverless::Function
    Properties:
      Handler: public.leaderboard.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayQuery, !Ref MayNoteOutage]
      Events:
        Get: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: "/arena/leaderboards/{game}" } }
        Head: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: HEAD, Path: "/arena/leaderboards/{game}" } }

  PublicTournaments:
    Type: AWS::Serverless::Function
    Properties:
      Handler: public.tournaments.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayQuery, !Ref MayNoteOutage]
      Events:
        Get: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: /arena/tournaments } }
        Head: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: HEAD, Path: /arena/tournaments } }

  PublicTournament:
    Type: AWS::Serverless::Function
    Properties:
      Handler: public.tournament.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayNoteOutage]
      Events:
        Get: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: "/arena/tournaments/{id}" } }
        Head: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: HEAD, Path: "/arena/tournaments/{id}" } }

  PublicLadder:
    Type: AWS::Serverless::Function
    Properties:
      Handler: public.ladder.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayQuery, !Ref MayNoteOutage]
      Events:
        Get: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: "/arena/ladders/{id}" } }
        Head: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: HEAD, Path: "/arena/ladders/{id}" } }

  PublicStyles:
    Type: AWS::Serverless::Function
    Properties:
      Handler: public.styles.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayQuery, !Ref MayNoteOutage]
      Events:
        Get: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: /arena/styles } }
        Head: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: HEAD, Path: /arena/styles } }

  WebPage:
    Type: AWS::Serverless::Function
    Properties:
      Handler: web.serve_page.handler
      Policies: [!Ref MayNotMakeLogGroup]
      Environment:
        Variables:
          CROUPIER_UPLOAD_ORIGIN: !Sub https://${Bucket.RegionalDomainName}
      Events:
        Index: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: / } }
        IndexHead: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: HEAD, Path: / } }
        # SAM's invoke permission has a wildcard only for a greedy parameter of this name.
        File: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: "/page/{proxy+}" } }
        FileHead: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: HEAD, Path: "/page/{proxy+}" } }

  OpenApi:
    Type: AWS::Serverless::Function
    Properties:
      Handler: public.openapi.handler
      Policies: [!Ref MayNotMakeLogGroup]
      Events:
        Get: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: /openapi.json } }
        Head: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: HEAD, Path: /openapi.json } }

  NotFound:
    Type: AWS::Serverless::Function
    Properties:
      Handler: not_found.handler
      Policies: [!Ref MayNotMakeLogGroup]
      Events:
        Any: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: ANY, Path: $default } }
        # These two GETs can make a move or take a seat, so HEAD is refused. Without a route, `sam local` fails on it.
        HeadApi: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: HEAD, Path: /api } }
        HeadGameStatus: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: HEAD, Path: /play/game_status } }

  # Deadlines of games that nobody is reading: one execution for each game.

  CheckDeadline:
    Type: AWS::Serverless::Function
    Properties:
      Handler: timer.check_deadline.handler
      Policies: [!Ref MayNotMakeLogGroup, !Ref MayGet, !Ref MayPut, !Ref MayDelete, !Ref MayNoteOutage, !Ref MayCheckOutage]

  Timer:
    Type: AWS::Serverless::StateMachine
    Properties:
      Name: !Sub ${AWS::StackName}-timer
      Type: STANDARD
      DefinitionUri: functions/timer/timer.asl.json
      DefinitionSubstitutions:
        CheckDeadlineArn: !GetAtt CheckDeadline.Arn
        Partition: !Ref AWS::Partition
      Policies:
        - !Ref MayStartTimer
        - Statement: [{ Effect: Allow, Action: lambda:InvokeFunction, Resource: !GetAtt CheckDeadline.Arn }]

  # Hand-ins. The bucket is there even while they are off, as the table may still name its zips.

  Bucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      PublicAccessBlockConfiguration: { BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true }
      # For the page, under whatever name it is served. It is the form's signature that lets an upload in.
      CorsConfiguration:
        CorsRules: [{ AllowedMethods: [POST], AllowedOrigins: ["*"], AllowedHeaders: ["*"] }]
      LifecycleConfiguration:
        Rules: [{ Prefix: uploads/, ExpirationInDays: 1, Status: Enabled }]

  # What the probe found. No hand-in is taken until it has failed to reach the API and the table.
  Verdict:
    Type: AWS::SSM::Parameter
    Condition: HandInsAreOn
    Properties:
      Name: !Sub /croupier/${AWS::StackName}/sandbox
      Type: String
      Value: untested

  # Functions name it, as a reference would be a cycle.
  Sweeps:
    Type: AWS::Serverless::StateMachine
    Condition: HandInsAreOn
    Properties:
      Name: !Sub ${AWS::StackName}-sweeps
      Type: STANDARD
      DefinitionUri: functions/hand_ins/sweep.asl.json
      DefinitionSubstitutions:
        SweepArn: !GetAtt Sweep.Arn
      Policies:
        - Statement: [{ Effect: Allow, Action: lambda:InvokeFunction, Resource: !GetAtt Sweep.Arn }]

  Sweep:
    Type: AWS::Serverless::Function
    Condition: HandInsAreOn
    Properties:
      Handler: hand_ins.sweep.handler
      Timeout: 120
      RecursiveLoop: Allow  # Each sweep starts the next.
      Policies:
        - !Ref MayNotMakeLogGroup
        - !Ref MayGet
        - !Ref MayQuery
        - !Ref MayPut
        - !Ref MayDelete
        - !Ref MayNoteOutage
        - !Ref MayPlanSweep
        - Statement:
            - { Effect: Allow, Action: lambda:InvokeFunction, Resource: !GetAtt Referee.Arn }
            - { Effect: Allow, Action: [sqs:GetQueueAttributes, sqs:SendMessage], Resource: !GetAtt Games.Arn }
            - Effect: Allow
              Action: [lambda:GetEventSourceMapping, lambda:UpdateEventSourceMapping]
              Resource: !GetAtt GamesTrigger.EventSourceMappingArn
      Environment:
        Variables:
          CROUPIER_BUCKET: !Ref Bucket
          CROUPIER_SWEEPS: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-sweeps
          CROUPIER_VERDICT: !Ref Verdict
          CROUPIER_QUEUE: !Ref Games
          CROUPIER_TRIGGER: !Ref GamesTrigger
          CROUPIER_REFEREE: !Ref Referee
          CROUPIER_MAX_HAND_IN_GAMES: !Ref MaxHandInGames

  Games:
    Type: AWS::SQS::Queue
    Condition: HandInsAreOn
    Properties:
      VisibilityTimeout: 960
      # It is the sweep that tries a game again. The other queue is only a record of the tries that failed.
      RedrivePolicy: { deadLetterTargetArn: !GetAtt FailedGames.Arn, maxReceiveCount: 1 }

  FailedGames:
    Type: AWS::SQS::Queue
    Condition: HandInsAreOn
    Properties:
      MessageRetentionPeriod: 1209600

  GamesTrigger:
    Type: AWS::Lambda::EventSourceMapping
    Condition: HandInsAreOn
    Properties:
      EventSourceArn: !GetAtt Games.Arn
      FunctionName: !Ref Referee
      BatchSize: 1
      ScalingConfig: { MaximumConcurrency: !Ref MaxHandInGames }
      Enabled: false  # Its polls are billed, so the sweep has it on only while games are due.

  Referee:
    Type: AWS::Serverless::Function
    Condition: HandInsAreOn
    Properties:
      Handler: hand_ins.referee.handler
      MemorySize: 512
      EphemeralStorage: { Size: 1280 }  # For the zips of a full table.
      Timeout: 900
      EventInvokeConfig: { MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 60 }
      Policies:
        - !Ref MayNotMakeLogGroup
        - !Ref MayGet
        - !Ref MayQuery
        - !Ref MayPut
        - !Ref MayDelete
        - !Ref MayNoteOutage
        - Statement:
            - { Effect: Allow, Action: s3:GetObject, Resource: !Sub "${Bucket.Arn}/versions/*" }
            - { Effect: Allow, Action: lambda:InvokeFunction, Resource: !GetAtt Runner.Arn }
            - { Effect: Allow, Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes], Resource: !GetAtt Games.Arn }
            - Effect: Allow
              Action: [ssm:GetParameter, ssm:PutParameter]
              Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter/croupier/${AWS::StackName}/sandbox
      Environment:
        Variables:
          CROUPIER_BUCKET: !Ref Bucket
          CROUPIER_SWEEPS: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-sweeps
          CROUPIER_VERDICT: !Ref Verdict
          CROUPIER_RUNNER: !Ref Runner
          CROUPIER_RUNNER_MEMORY_MB: !Ref RunnerMemoryMb
          CROUPIER_API_URL: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
          CROUPIER_TABLE_URL: !Sub https://dynamodb.${AWS::Region}.${AWS::URLSuffix}

  Runner:
    Type: AWS::Serverless::Function
    Condition: HandInsAreOn
    IgnoreGlobals: [Environment]  # A bot can read it.
    Properties:
      Handler: hand_ins.runner.handler
      TenancyConfig: { TenantIsolationMode: PER_TENANT }
      Architectures: [x86_64]  # What most teams compile for.
      Layers: [!Ref BotTools]
      MemorySize: !Ref RunnerMemoryMb
      EphemeralStorage: { Size: 2048 }
      Timeout: 310  # One move may take all of a seat's time.
      Role: !GetAtt RunnerRole.Arn
      VpcConfig: { SubnetIds: [!Ref RunnerSubnet], SecurityGroupIds: [!Ref RunnerGroup] }

  BotTools:
    Type: AWS::Serverless::LayerVersion
    Condition: HandInsAreOn
    Metadata:
      BuildMethod: makefile
      WorkingDirectory: .
    Properties:
      ContentUri: layers/bot_tools/
      CompatibleRuntimes: [python3.13]
      RetentionPolicy: Delete

  # A bot can read these credentials. Lambda itself needs them to join the network; the function's code may do nothing.
  RunnerRole:
    Type: AWS::IAM::Role
    Condition: HandInsAreOn
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{ Effect: Allow, Principal: { Service: lambda.amazonaws.com }, Action: sts:AssumeRole }]
      Policies:
        - PolicyName: JoinTheNetwork
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action:
                  - ec2:CreateNetworkInterface
                  - ec2:DeleteNetworkInterface
                  - ec2:DescribeNetworkInterfaces
                  - ec2:DescribeSubnets
                  - ec2:AssignPrivateIpAddresses
                  - ec2:UnassignPrivateIpAddresses
                Resource: "*"
              - { Effect: Deny, Action: "*", Resource: "*", Condition: { "Null": { lambda:SourceFunctionArn: "false" } } }

  # It has no gateway and no endpoint. A security group can't filter Amazon's DNS, so that is off too.
  RunnerNetwork:
    Type: AWS::EC2::VPC
    Condition: HandInsAreOn
    Properties:
      CidrBlock: 10.0.0.0/24
      EnableDnsSupport: false
      EnableDnsHostnames: false

  RunnerSubnet:
    Type: AWS::EC2::Subnet
    Condition: HandInsAreOn
    Properties:
      VpcId: !Ref RunnerNetwork
      CidrBlock: 10.0.0.0/24
      AvailabilityZone: !Select [0, !GetAZs ""]

  RunnerGroup:
    Type: AWS::EC2::SecurityGroup
    Condition: HandInsAreOn
    Properties:
      GroupDescription: Lets nothing in or out
      VpcId: !Ref RunnerNetwork
      # A group with no rule would get one that lets everything out.
      SecurityGroupEgress: [{ IpProtocol: "-1", CidrIp: 127.0.0.1/32 }]

  # What a function may do: one policy for each action. A transaction needs MayPut and MayDelete for its parts,
  # and any writer needs MayGet, to learn whether a write landed when the reply was lost.

  MayGet:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement: [{ Effect: Allow, Action: dynamodb:GetItem, Resource: !GetAtt Table.Arn }]

  MayQuery:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement: [{ Effect: Allow, Action: dynamodb:Query, Resource: !GetAtt Table.Arn }]

  MayPut:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement: [{ Effect: Allow, Action: dynamodb:PutItem, Resource: !GetAtt Table.Arn }]

  MayDelete:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement: [{ Effect: Allow, Action: dynamodb:DeleteItem, Resource: !GetAtt Table.Arn }]

  MayStartTimer:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: states:StartExecution
            Resource: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-timer

  MayNoteOutage:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: ssm:PutParameter
            Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${LastOutage}

  MayCheckOutage:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: ssm:GetParameter
            Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${LastOutage}

  # These three serve a step of handing in, and not one action. The first names what may not exist.

  MayPlanSweep:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: states:StartExecution
            Resource: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-sweeps
          - Effect: Allow
            Action: ssm:GetParameter
            Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter/croupier/${AWS::StackName}/sandbox

  MaySignUpload:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement: [{ Effect: Allow, Action: s3:PutObject, Resource: !Sub "${Bucket.Arn}/uploads/*" }]

  MayKeepUpload:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - { Effect: Allow, Action: [s3:GetObject, s3:DeleteObject], Resource: !Sub "${Bucket.Arn}/uploads/*" }
          - { Effect: Allow, Action: s3:PutObject, Resource: !Sub "${Bucket.Arn}/versions/*" }
          - { Effect: Allow, Action: s3:ListBucket, Resource: !GetAtt Bucket.Arn }  # Or S3 won't say that an upload is missing.

  # SAM allows this to every function. A late log line could then make the group again as the stack is deleted,
  # and the next deployment would find its name taken.
  MayNotMakeLogGroup:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement: [{ Effect: Deny, Action: logs:CreateLogGroup, Resource: "*" }]

  # Logs and alarms. An alarm is billed for each metric that it reads, so none is made for each function.

  Logs:
    Type: AWS::Logs::LogGroup
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      LogGroupName: !Sub /croupier/${AWS::StackName}
      RetentionInDays: !Ref LogRetentionDays

  AlarmTopic:
    Type: AWS::SNS::Topic
    Condition: HasAlarmEmail
    Properties:
      Subscription: [{ Protocol: email, Endpoint: !Ref AlarmEmail }]

  ErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Calls got a 5xx reply, because a function failed or could not reach the table.
      Namespace: AWS/ApiGateway
      MetricName: 5xx
      Dimensions: [{ Name: ApiId, Value: !Ref Api }]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasAlarmEmail, [!Ref AlarmTopic], []]

  ThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Lambda refused calls in this account and region. Moves may be lost until its concurrency is raised.
      Namespace: AWS/Lambda
      MetricName: Throttles
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasAlarmEmail, [!Ref AlarmTopic], []]

  FailedTimersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A game's timer failed. The game ends and is settled only when somebody next reads it.
      Namespace: AWS/States
      MetricName: ExecutionsFailed
      Dimensions: [{ Name: StateMachineArn, Value: !Ref Timer }]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasAlarmEmail, [!Ref AlarmTopic], []]

  TrafficAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The API is busier than its host expects, and every call is billed.
      Namespace: AWS/ApiGateway
      MetricName: Count
      Dimensions: [{ Name: ApiId, Value: !Ref Api }]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: !Ref AlarmCallsPerFiveMinutes
      TreatMissingData: notBreaching
      AlarmActions: !If [HasAlarmEmail, [!Ref AlarmTopic], []]

Outputs:
  ApiUrl:
    Description: The address that bots play at.
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  TableName:
    Description: The table, which is kept when the stack is deleted.
    Value: !Ref Table
  StateMachineArn:
    Description: The deadline timer.
    Value: !Ref Timer
  BucketName:
    Description: The bucket of hand-ins, which is kept when the stack is deleted.
    Value: !Ref Bucket
  SweepsArn:
    Condition: HandInsAreOn
    Description: What has hand-ins checked and played.
    Value: !Ref Sweeps
  VerdictName:
    Condition: HandInsAreOn
    Description: The parameter that says whether the sandbox holds.
    Value: !Ref Verdict
